import subprocess
import sys

import pytest
from msgspec.structs import replace

import linkd
from linkd import demo
from linkd.library.store import Store

TEXT = demo.report()
STUMPING = "Ashgrove was stumped for 30"


@pytest.mark.parametrize("code", ["import linkd", "import linkd.cli; linkd.cli.main(['--help'])"])
def test_nothing_heavy_is_loaded_before_it_is_needed(code):
    watch = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); "
    output = subprocess.check_output([sys.executable, "-c", watch + code], text=True)
    loaded = set(output.splitlines()[-1].split())
    assert "linkd" in loaded
    assert not loaded & {"aiohttp", "asyncio", "kloppy", "numpy", "rich", "spacy", "sqlite3"}


def test_a_report_is_identified_and_linked(home):
    with Store(home) as store:
        store.add([replace(demo.match(), id="7")])
    match = linkd.find_match(TEXT)
    assert match == linkd.get_match(7)
    assert ("1:12.3.0",) in [link.best.balls for link in linkd.annotate(match, TEXT)]


def test_offsets_count_code_points():
    text = "🏏" * 40 + TEXT
    start = text.index(STUMPING)
    link = linkd.link(linkd.get_match("demo"), text, start, start + len(STUMPING))
    assert (text[link.start : link.end], link.best.balls) == (STUMPING, ("1:12.3.0",))


async def test_it_works_where_an_event_loop_is_running():
    assert linkd.get_match("demo") == demo.match()


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: linkd.get_match("404404"), "unknown_match"),
        (lambda: linkd.find_match("Rain stopped play."), "match_unclear"),
        (lambda: linkd.link(demo.match(), TEXT, 9, 3), "bad_span"),
        (lambda: linkd.annotate(demo.match(), TEXT * 100), "too_long"),
        (lambda: linkd.read_report("no-such-report.txt"), "bad_input"),
    ],
)
def test_errors_share_one_base(call, code):
    with pytest.raises(linkd.LinkdError) as caught:
        call()
    assert caught.value.code == code
