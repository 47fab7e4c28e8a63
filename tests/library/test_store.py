import os
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from msgspec.structs import replace

from linkd.errors import BadInput
from linkd.library.errors import StoreError
from linkd.library.store import FILE_NAME, Store
from tests.replay import cricsheet
from tests.replay.matches import in_progress, rematch, with_balls, wordless, words

ID = "9000001"
NOBODY = 65534


def test_a_match_is_one_object_until_another_connection_changes_it(store, invented_match):
    store.add([wordless(invented_match)])
    before = store.get(ID)
    with Store() as other:
        other.add([wordless(invented_match)])
        assert store.get(ID) is before
        other.add([invented_match])
        assert store.get(ID) == invented_match
        other.remove([ID])
        assert store.get(ID) is None


def test_importing_the_facts_again_keeps_the_commentary(store, invented_match):
    store.add([invented_match])
    store.add([replace(wordless(invented_match), venue="Corrected Oval")])
    assert (store.get(ID).venue, words(store.get(ID))) == ("Corrected Oval", words(invented_match))


def test_an_import_that_stops_short_takes_no_balls_away(store, invented_match):
    store.add([invented_match])
    store.add([in_progress(wordless(invented_match), 50)])
    assert store.get(ID) == invented_match


def test_another_match_cannot_take_an_id(store, invented_match):
    store.add([invented_match])
    with pytest.raises(BadInput, match="linkd remove 9000001"):
        store.add(
            [rematch(invented_match, "2", "2026-09-01"), rematch(invented_match, ID, "2026-09-02")]
        )
    assert (len(store), store.get(ID)) == (1, invented_match)


def test_another_match_of_the_same_sides_and_day_cannot_take_an_id(store, invented_match):
    store.add([invented_match])
    womens = with_balls(invented_match, lambda ball: replace(ball, bowler="A Stranger", text=""))
    with pytest.raises(BadInput, match="Rename the file"):
        store.add([replace(womens, gender="female")])
    assert store.get(ID) == invented_match


def test_a_slower_process_cannot_undo_a_final_crawl(store, invented_match):
    store.add_crawled(invented_match, final=True)
    store.add_crawled(in_progress(invented_match, 50), final=False)
    assert (store.get(ID), store.crawled(ID).final) == (invented_match, True)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ["2", ID]),
        ("MARINERS v falc", ["2", ID]),
        ("women", ["2"]),
        ("t20 2026-08 hárbour", [ID]),
        ("9000001", [ID]),
        ("ariners", []),
        ("%' OR 1 --", []),
    ],
)
def test_search(store, invented_match, query, expected):
    store.add(
        [invented_match, replace(rematch(invented_match, "2", "2026-09-01"), gender="female")]
    )
    assert [listing.id for listing in store.search(query)] == expected


def test_removing_gives_the_space_back(store, invented_match):
    empty = store.size()
    store.add(replace(invented_match, id=str(n)) for n in range(30))
    assert store.size() > 4 * empty
    assert store.remove(map(str, range(40))) == 30
    assert store.path.stat().st_size == store.size() == empty


def test_many_may_create_and_fill_one_store_at_once(invented_match):
    def add(number):
        with Store() as store:
            store.add([replace(invented_match, id=str(number))])

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(add, range(8)))
    with Store() as store:
        assert len(store) == 8


def test_a_store_of_format_1_opens_whole(home):
    """Never regenerate this file: it stands for the stores that users already have."""
    with closing(sqlite3.connect(home / FILE_NAME)) as database:
        database.executescript(Path(__file__).with_name("store_format_1.sql").read_text())
    with Store() as store:
        store.check()
        match, [listing] = store.get(ID), store.search("falcons")
        assert [card.teams for _, card in store.begun_between("2026", "2027")] == [match.teams]
    assert (listing.balls, listing.described, match.innings[0].runs) == (3, 3, 4)
    assert match.deliveries[0].text == "my own words"
    assert match.deliveries[1].text.startswith("Whitlow to Renwick")


def _execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(statement)


def _garble_schema(path):
    path.write_bytes(path.read_bytes().replace(b"date ON matches", b"date \x97N matches"))


def _foreign(path):
    path.unlink()
    _execute(path, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: _execute(path, "PRAGMA user_version = 2"), "newer linkd"),
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: _execute(path, "UPDATE accounts SET body = x'0102'"), "damaged"),
        (lambda path: _execute(path, "UPDATE accounts SET origin = 'imp0rt'"), "damaged"),
        (_garble_schema, "damaged"),
        (_foreign, "not linkd's"),
    ],
    ids=["newer", "overwritten", "cut short", "bad match", "bad row", "bad schema", "foreign"],
)
def test_a_store_that_cannot_be_used_is_left_as_it_is(home, invented_match, spoil, cause):
    with Store() as store:
        store.add([invented_match])
    spoil(store.path)
    before = store.path.read_bytes()
    with pytest.raises(StoreError, match=cause), Store() as store:
        store.add([invented_match])
    assert store.path.read_bytes() == before


@pytest.mark.parametrize(
    ("damage", "read"),
    [
        ("UPDATE matches SET listing = 1.5", Store.search),
        ("UPDATE matches SET listing = 'text'", lambda store: store.listing(ID)),
        ("UPDATE matches SET scorecard = 7", lambda store: store.begun_between("2026", "2027")),
        (
            "UPDATE matches SET scorecard = CAST(replace(scorecard, '2026-08', '2026-18') AS BLOB)",
            lambda store: store.begun_between("2026", "2027"),
        ),
        ("UPDATE accounts SET saved_at = 'noon'", lambda store: store.crawled(ID)),
    ],
)
def test_damage_within_a_row_is_named(store, invented_match, damage, read):
    store.add_crawled(invented_match, final=True)
    assert read(store)
    _execute(store.path, damage)
    with pytest.raises(StoreError, match="damaged"):
        read(store)


@contextmanager
def _unprivileged():
    """Root may write to a read-only folder."""
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
@pytest.mark.parametrize("inside", ["", "new"])
def test_a_read_only_folder(invented_match, inside):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        Store(folder).close()
        folder.chmod(0o555)
        with (
            _unprivileged(),
            pytest.raises(StoreError, match="read-only"),
            Store(folder / inside) as store,
        ):
            store.add([invented_match])


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_loses_nothing(tmp_path, invented_match):
    with Store() as store:
        store.add([invented_match])
    for number in range(150):
        (tmp_path / f"{number}.json").write_bytes(cricsheet.as_json(invented_match))
    limited = (
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000));"
        "from linkd.cli import main; main()"
    )
    command = [sys.executable, "-c", limited, "import", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, "is full" in done.stderr) == (1, True), done.stderr
    with Store() as store:
        store.check()
        assert store.get(ID) == invented_match
