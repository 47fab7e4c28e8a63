import pytest

import linkd
from linkd import demo


def read_page(folder, html):
    (folder / "page.html").write_text(html, encoding="utf-8")
    return linkd.read_report(folder / "page.html")


def test_a_pages_markup_is_dropped_and_its_words_kept_apart(tmp_path):
    html = "<h1>Final</h1><p><b>Tal</b>war<br>was bowled &lt;b&gt;<figure><p>A caption</figure>"
    assert read_page(tmp_path, html) == "Final\n\nTalwar\n\nwas bowled <b>"


def test_a_report_without_paragraph_tags_is_read(tmp_path):
    report = demo.report().strip()
    html = "<article><p>Read next</p></article><div>" + report.replace("\n", "<br>")
    assert report in read_page(tmp_path, html)


def test_nested_blocks_are_read_once(tmp_path):
    assert read_page(tmp_path, "<h1><div>six " * 100).split() == ["six"] * 100


def test_a_page_of_too_many_elements_is_refused(tmp_path):
    with pytest.raises(linkd.LinkdError, match="30,000 elements"):
        read_page(tmp_path, "<div>" * 1_000_000)
