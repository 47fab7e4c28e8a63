"""Input made to exhaust linkd, in a process that has too little memory and time to be exhausted.

Each case takes a second or so. Work that grew by the square of the input would take hours.
"""

import subprocess
import sys

import pytest

from tests.replay import cricsheet

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")

MB = 1_000_000
HEADER = b"innings,ball,text\n"
CAPS = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (500_000_000, 500_000_000))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
"""
IMPORT = "from linkd.cli import main; main(['import', *sys.argv[1:]])"
READ = "from linkd.api.report_file import read_report; print(read_report(sys.argv[1]))"
PATTERNS = r"""
from linkd import demo
from linkd.api.wrapping import unwrapped
from linkd.library import claims, discovery, evidence, genre
from linkd.library.scorecard import scorecard
from linkd.sources.espn.addresses import match_page
from linkd.sources.text import from_html, name_words

card = scorecard(demo.match())
for piece in (
    *("<", "<a", "<p ", "<script", "<!--", "&", "&#1", "\x1b[", "\u0301\u0316", "\ufdfa", " "),
    *("1", "1-", "10-run ", "by ", "a", "A ", "a to A", "Okonedo lbw ", "a\n"),
):
    text = piece * (500_000 // len(piece))
    for read in (from_html, name_words, unwrapped, discovery.published_day):
        read(text)
    match_page(f"https://{text}")
    match_page(f"https://espn.com/series/{text}")
    reading = claims.read(text)
    assert len(reading.text) <= claims.MOST_READ
    reading.clues()
    genre.objection(reading)
    evidence.support(reading, card, None)
print("all read")
"""


def capped(code, *arguments):
    command = [sys.executable, "-c", CAPS + code, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.stdout + done.stderr


def test_no_pattern_is_slower_than_linear():
    assert capped(PATTERNS) == "all read\n"


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "1.json").open("wb") as file:
        file.truncate(2000 * MB)
    assert "over 20 MB" in capped(IMPORT, file.name)
    assert "over 10 MiB" in capped(READ, file.name)


@pytest.mark.parametrize(
    ("start", "piece", "cause"),
    [(b"", b",,\n", "no commentary"), (b"", b"1,0.1,x\n", "50,000 rows"), (b"1,0.1,", b"x", "CSV")],
)
def test_a_csv_just_under_the_size_limit(tmp_path, invented_match, start, piece, cause):
    facts, rows = tmp_path / "1.json", tmp_path / "rows.csv"
    facts.write_bytes(cricsheet.as_json(invented_match))
    rows.write_bytes(HEADER + start + piece * (19 * MB // len(piece)))
    assert cause in capped(IMPORT, facts, "--commentary", rows)


@pytest.mark.parametrize(
    "markup",
    [
        lambda: "<p>" + "".join(f"<b id={n}>" for n in range(900)) + "</p>" + "<p> " * 25_000,
        lambda: "<body>" + "</p>" * 2 * MB,
        lambda: "<p " + " ".join(f"a{n}" for n in range(MB // 2)) + ">",
    ],
    ids=["open bold tags", "end tags", "attributes"],
)
def test_a_page_made_to_exhaust_a_parser(tmp_path, markup):
    (tmp_path / "page.html").write_text(f"{markup()}six")
    assert capped(READ, tmp_path / "page.html") == "six\n"
