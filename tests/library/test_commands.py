"""import, matches, remove, fetch and doctor."""

import io
import json
import socket
import zipfile

import pytest
from msgspec.structs import replace

from linkd import demo
from linkd.library import checks
from linkd.linking.linker import Linker
from linkd.sources import files
from tests.replay import cricsheet
from tests.replay.matches import in_progress, rematch, words
from tests.replay.server import Reply

ID = "9000001"
HOSTILE = "[red]<b>\x1b[2J\x9b\u202e\x07x"


@pytest.fixture
def raw(invented_match):
    return cricsheet.as_json(invented_match)


@pytest.fixture
def write(tmp_path):
    def written(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
        return path

    return written


def ids(store):
    return sorted(listing.id for listing in store.search(limit=None))


def test_import_takes_files_folders_and_zips(linkd_cli, store, write, raw):
    inside = {"in/3.json": raw, "README.txt": b"", "__MACOSX/in/._3.json": b"\0"}
    folder = write("folder/2.JSON", raw).parent
    done = linkd_cli(
        "import", write("1.json", raw), folder, write("a.zip", cricsheet.as_zip(inside))
    )
    assert (done.exit_code, done.output) == (0, "Imported 3 matches.\n")
    assert ids(store) == ["1", "2", "3"]


def test_bad_files_are_named_and_the_rest_imported(linkd_cli, store, write, raw, invented_match):
    another = cricsheet.as_json(rematch(invented_match, "1", "2020-01-01"))
    paths = [
        write("a.zip", cricsheet.as_zip({"1.json": raw, "2.json": raw[:99], "x/1.json": another})),
        write("cut.zip", cricsheet.as_zip({"4.json": raw})[:-30]),
        write("yaml.zip", cricsheet.as_zip({"5.yaml": b""})),
        write("6.json", raw),
    ]
    done = linkd_cli("import", *paths, paths[0].with_name("absent.json"))
    assert (done.exit_code, done.stdout) == (1, "Imported 2 matches. 5 failed.\n")
    for fault in (
        "a.zip: 2.json: It is not valid JSON",
        "x/1.json: The id 1 belongs to",
        "cut.zip: It is a damaged zip",
        "yaml.zip: It holds no .json files",
        "absent.json: It cannot be read",
    ):
        assert fault in done.stderr
    assert ids(store) == ["1", "6"]


def test_limits_on_what_a_zip_unpacks_to(linkd_cli, write, raw, monkeypatch):
    bomb = write("bomb.zip", cricsheet.as_zip({"1.json": b" " * 21_000_000, "2.json": raw}))
    done = linkd_cli("import", bomb)
    assert "1.json: It is over 20 MB" in done.stderr
    assert "Imported 1 match." in done.stdout
    monkeypatch.setattr(files, "MOST_UNPACKED_BYTES", 10 * files.MB)
    assert "unpacks to over 10 MB" in linkd_cli("import", bomb).stderr


def test_a_packing_method_without_a_bound_is_refused(linkd_cli, write, raw):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("1.json", raw)
    assert "Unpack it first" in linkd_cli("import", write("a.zip", packed.getvalue())).stderr


def test_import_with_commentary(linkd_cli, store, write, raw, invented_match):
    rows = cricsheet.as_csv(invented_match.deliveries) + b"2,44.1,never bowled\n"
    done = linkd_cli("import", write("1.json", raw), "--commentary", write("c.csv", rows))
    assert "244 of 244 balls have commentary" in done.stdout
    assert "line 246" in done.stderr
    assert words(store.get("1")) == words(invented_match)


def test_bad_commentary_is_named_and_nothing_is_stored(linkd_cli, store, write, raw):
    done = linkd_cli("import", write("1.json", raw), "--commentary", write("c.csv", b"a,b\n"))
    assert (done.exit_code, len(store)) == (1, 0)
    assert "c.csv: It has no header" in done.stderr


def test_real_matches_import_with_the_totals_of_their_files(linkd_cli, store, shared_data):
    assert linkd_cli("import", shared_data / "variety").output == "Imported 40 matches.\n"
    for path in (shared_data / "variety").glob("*.json"):
        totals = [
            sum(
                ball["runs"]["total"]
                for over in part.get("overs", ())
                for ball in over["deliveries"]
            )
            + sum(part.get("penalty_runs", {}).values())
            for part in json.loads(path.read_bytes())["innings"]
        ]
        assert [innings.runs for innings in store.get(path.stem).innings] == totals


def test_matches_lists_searches_and_shows_the_size(linkd_cli, store, invented_match):
    store.add([invented_match, in_progress(rematch(invented_match, "2", "2027-01-01"), 9)])
    _, live, final, footer = linkd_cli("matches").output.splitlines()
    assert live.startswith("2 ") and live.endswith("In progress")
    assert final.split()[:3] == [ID, "2026-08-22", "T20"] and "100%" in final
    assert footer == f"Store: 2 matches, {store.size() / 1e6:.1f} MB, in {store.path}"
    assert "There are more" in linkd_cli("matches", "--limit", 1).output
    assert [m["id"] for m in json.loads(linkd_cli("matches", "2026", "--json").output)] == [ID]


def test_markup_and_control_characters_stay_text(linkd_cli, write, raw, invented_match):
    team = json.dumps(HOSTILE)[1:-1].encode()
    facts = write("1.json", raw.replace(b"Alderport", team))
    rows = write("c.csv", cricsheet.as_csv(invented_match.deliveries))
    bad = write("a.zip", cricsheet.as_zip({f"{HOSTILE}.json": raw}))
    for arguments in (["import", facts, "--commentary", rows], ["matches"], ["import", bad]):
        output = linkd_cli(*arguments).output
        assert "[red]<b> [2J x" in output
        assert output.replace("\n", "").isprintable()


def test_remove(linkd_cli, store, invented_match):
    store.add(replace(invented_match, id=match_id) for match_id in "123")
    assert "Nothing was removed" in linkd_cli("remove", 1, 7).stderr
    assert linkd_cli("remove", "--all").exit_code == 1  # not confirmed
    assert "Removed 1 match." in linkd_cli("remove", 1).output
    assert ids(store) == ["2", "3"]
    assert "Removed 2 matches." in linkd_cli("remove", "--all", "--yes").output


@pytest.mark.parametrize(
    "wanted", [ID, f"https://www.cricinfo.com/series/a-7/b-{ID}/full-scorecard"]
)
def test_fetch_a_match(linkd_cli, replay, invented_match, wanted):
    replay.serve(invented_match)
    for _ in range(2):
        assert "244 of 244 balls have commentary" in linkd_cli("fetch", wanted).output
    assert replay.count() == 2


def test_fetch_says_why_it_failed(linkd_cli, replay):
    assert "not a match id" in linkd_cli("fetch", f"{replay.url}/story/a-123").stderr
    assert "not an archive's name" in linkd_cli("fetch", "--archive", "../data").stderr
    assert replay.count() == 0
    assert "no archive called tets" in linkd_cli("fetch", "--archive", "tets").stderr
    replay.fail("summary", Reply(403))
    done = linkd_cli("fetch", ID)
    assert (done.exit_code, "refused" in done.stderr) == (1, True)


def test_a_folder_of_reports_asks_no_more_after_a_refusal(linkd_cli, replay, write):
    for number in range(3):
        folder = write(f"reports/{number}.txt", demo.report().encode()).parent
    replay.fail("header", Reply(403))
    done = linkd_cli("link", folder)
    assert (done.stderr.count("ESPN refused"), replay.count()) == (3, 1)


def test_an_archive_is_downloaded_only_when_it_would_bring_something(linkd_cli, store, replay, raw):
    replay.archives["ipl"] = cricsheet.as_zip({"1.json": raw})
    replay.fail("ipl", Reply(body=replay.archives["ipl"], cut=True))
    first = linkd_cli("fetch", "--archive", "ipl").output
    assert "Imported 1 match." in first and "ODC-By" in first
    assert "has not changed" in linkd_cli("fetch", "--archive", "ipl").output
    linkd_cli("remove", 1)
    assert "Imported 1 match." in linkd_cli("fetch", "--archive", "ipl").output
    replay.archives["ipl"] = cricsheet.as_zip({"2.json": raw})
    linkd_cli("fetch", "--archive", "ipl")
    assert ids(store) == ["1", "2"]


@pytest.fixture
def doctor(linkd_cli):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        free = probe.getsockname()[1]

    def run(port=free):
        done = linkd_cli("doctor", "--port", port)
        failed = {line.split()[1]: line for line in done.output.splitlines() if line[:2] != "ok"}
        assert done.exit_code == bool(failed)
        return done.output, failed

    return run


def test_doctor_crawls_a_match_and_stores_nothing(doctor, store, replay, invented_match):
    replay.serve(invented_match, listed_on=[checks.SAMPLE_DAY.isoformat()])
    replay.archives["recently_added_7"] = b"zip"
    output, failed = doctor()
    assert (failed, len(store)) == ({}, 0)
    assert "all 244 balls" in output


def test_doctor_asks_nobody_when_offline(doctor, replay, monkeypatch):
    monkeypatch.setenv("LINKD_OFFLINE", "1")
    assert (doctor()[1], replay.count()) == ({}, 0)


def test_doctor_names_every_fault(doctor, replay, home, monkeypatch):
    (home / "matches.sqlite3").write_bytes(b"rubbish" * 99)
    load = Linker.load
    monkeypatch.setattr(Linker, "load", lambda: load(home))
    replay.fail("header", Reply(403))
    _, failed = doctor(replay.url.rpartition(":")[2])
    assert list(failed) == ["Port", "Store", "Models", "ESPN", "Cricsheet"]
    assert "Another program" in failed["Port"]
    assert "refused" in failed["ESPN"]
