import pytest
from hypothesis import given
from hypothesis import strategies as st

import linkd
from linkd import demo

TAGS = ("p", "article", "nav", "svg", "script", "table", "body", "html")
PIECES = [*(f"<{end}{tag}>" for tag in TAGS for end in ("", "/")), "six", " ", "<", "<!", "&#0;"]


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


def test_a_page_nested_too_deeply_is_refused(tmp_path):
    with pytest.raises(linkd.LinkdError, match="1,000 deep"):
        read_page(tmp_path, "<div>" * 1_000_000)


def test_an_element_left_open_ends_with_its_parent(tmp_path):
    assert read_page(tmp_path, "<div><button>Share</div><p>One<p>Two") == "One\n\nTwo"


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_page_gives_its_words_or_a_message(tmp_path, html):
    try:
        assert read_page(tmp_path, html).strip()
    except linkd.LinkdError as error:
        assert "no text" in str(error)
