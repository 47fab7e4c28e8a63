import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkd.sources.text import from_html, name_words


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ('<B>Gone</B>!<BR/>See <a href="x?a=1&b=2">this</a>', "Gone! See this"),
        ("one<!-- <b>hidden</b> -->two<style>p {}</style>", "one two"),
        ("&lt;script&gt; c &amp; b, 1 < 2 > 0", "<script> c & b, 1 < 2 > 0"),
        ("\x1b[32mgreen\x1b[0m &#7;&#x202e;", "green"),
        ("a&#" + "9" * 5000 + ";b", "a b"),
        ("a&#9<b>" + "9" * 5000 + ";b", "a b"),
    ],
    ids=["tags", "hidden", "entities", "controls", "huge number", "huge number in pieces"],
)
def test_html_gives_the_words_that_a_browser_shows(markup, words):
    assert from_html(markup) == words


@given(st.lists(st.sampled_from(["<", ">", "b", "&#", "27", "155", ";", "\x1b", "\ud800", "\n"])))
def test_nothing_unprintable_is_left(pieces):
    assert not set(from_html("".join(pieces))) & set("\x1b\x9b\ud800\n")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("AB de Villiers", ["villiers"]),
        ("Zoë O'Brien-Hart", ["zoe", "brien", "hart"]),
        ("Mar\u200echet\xadti", ["marchetti"]),
        ("UAE", ["uae"]),
    ],
)
def test_the_words_of_a_name(name, words):
    assert name_words(name) == words
