import html
import json
import os

import pytest
from msgspec.structs import replace

from linkd import demo
from linkd.cli import link_batch
from linkd.library.store import Store
from tests.disk import disk_full_at

TEXT = demo.report()
PAGE = (
    "<title>Cup final</title><script>let score = 'Marchetti made 98'</script>"
    "<nav><p>Garrity's 3 for 19</p></nav><article>"
    + "".join(f"<p>\n  {html.escape(paragraph)}</p>" for paragraph in TEXT.split("\n\n"))
    + "</article><article><p>More on Okonedo's 78</p></article>"
)


@pytest.fixture
def report(tmp_path):
    path = tmp_path / "final.txt"
    path.write_text(TEXT, encoding="utf-8")
    return path


@pytest.fixture
def stored(home):
    with Store(home) as store:
        store.add([replace(demo.match(), id="7")])


def lines_of(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_table_shows_phrases_and_their_balls(linkd_cli, report, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    result = linkd_cli("link", report, "--match", "demo")
    assert result.exit_code == 0
    assert "Highmoor Falcons v Alderport Mariners" in result.stdout
    assert any("stumped for 30" in row and "12.3" in row for row in result.stdout.splitlines())


def test_the_match_is_found_from_the_text(linkd_cli, report, stored):
    (linked,) = lines_of(linkd_cli("link", report, "--json"))
    assert linked["match"] == "7"
    assert ["1:12.3.0"] in [link["balls"] for link in linked["links"]]
    assert all(TEXT[link["start"] : link["end"]] == link["text"] for link in linked["links"])


def test_a_report_of_no_known_match_asks_for_the_id(linkd_cli, report):
    result = linkd_cli("link", report)
    assert result.exit_code == 1
    assert "final.txt" in result.stderr
    assert "--match" in result.stderr


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("windows.TXT", TEXT.replace("\n", "\r\n").encode("utf-8-sig")),
        ("old mac.txt", TEXT.replace("\n", "\r").encode()),
        ("saved.html", PAGE.encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_report_as_people_save_it_links_alike(linkd_cli, report, name, content):
    report.with_name(name).write_bytes(content)
    first, second = lines_of(linkd_cli("link", report.parent, "--match", "demo", "--json"))
    assert first["links"] == second["links"] != []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Marchetti’s 98".encode("cp1252"), "UTF-8"),
        ("Marchetti's 98".encode("utf-16"), "UTF-8"),
        ("Marchetti's 98".encode("utf-16-le"), "UTF-8"),
        (b"%PDF-1.7", "PDF"),
        (b" \n", "no text"),
        pytest.param(b"six " * 60_000, "200,000", id="long"),
        pytest.param(b" " * (10 * 2**20 + 1), "10 MiB", id="huge"),
    ],
)
def test_a_bad_file_is_named_and_the_rest_are_linked(linkd_cli, report, content, cause):
    report.with_name("bad.txt").write_bytes(content)
    result = linkd_cli("link", report.parent, "--match", "demo", "--json")
    assert result.exit_code == 1
    assert "bad.txt" in result.stderr
    assert cause in result.stderr
    assert [linked["report"] for linked in lines_of(result)] == [str(report)]


def test_many_processes_give_what_one_does(linkd_cli, tmp_path, stored, monkeypatch):
    for number in range(6):
        (tmp_path / f"{number}.txt").write_text("News.\n" * number + TEXT, encoding="utf-8")
    alone = lines_of(linkd_cli("link", tmp_path, "--json"))
    monkeypatch.setattr(link_batch, "_REPORTS_PER_PROCESS", 1)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    assert len(alone) == 6
    assert lines_of(linkd_cli("link", tmp_path, "--json")) == alone


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_markup_and_control_characters_stay_text(linkd_cli, tmp_path, home, options, monkeypatch):
    markup = "[/red]:smile:\x1b]0;title\x07\x9b2J\u202e"
    with Store(home) as store:
        store.add([replace(demo.match(), id="7", teams=(markup, "Alderport Mariners"))])
    (tmp_path / f"{markup[6:]}.txt").write_text(TEXT.replace(" for ", " \x07for "), "utf-8")
    (tmp_path / f"{markup[6:]}.md").touch()
    result = linkd_cli("link", tmp_path, "--match", "7", *options)
    assert ":smile:" in result.stdout
    assert options or "[/red]" in result.stdout
    assert result.output.replace("\n", "").isprintable()


def test_a_page_goes_to_redirected_output_or_where_it_is_told(linkd_cli, report):
    printed = linkd_cli("link", report, "--match", "demo", "--html").stdout
    page = report.parent / "pages" / "final.html"
    linkd_cli("link", report, "--match", "demo", "--html", "--output", page)
    assert "heaves at thin air" in printed
    assert page.read_text(encoding="utf-8") == printed


def test_a_full_disk_leaves_an_earlier_page_whole(linkd_cli, report):
    page = report.with_name("final.html")
    page.write_text("earlier")
    with disk_full_at(60_000):
        result = linkd_cli("link", report, "--match", "demo", "--html", "--output", page)
    assert (result.exit_code, "free space" in result.stderr) == (1, True)
    assert page.read_text() == "earlier"
    assert set(report.parent.iterdir()) == {report, page}


def test_a_folders_pages_are_not_taken_for_reports(linkd_cli, report):
    for _ in range(2):
        assert linkd_cli("link", report.parent, "--match", "demo", "--html").exit_code == 0
    assert {path.name for path in report.parent.iterdir()} == {"final.txt", "final.linked.html"}


def test_a_page_never_overwrites_its_report(linkd_cli, report):
    result = linkd_cli("link", report, "--match", "demo", "--html", "--output", report)
    assert "would overwrite" in result.stderr
    assert report.read_text(encoding="utf-8") == TEXT
