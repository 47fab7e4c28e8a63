import textwrap

from hypothesis import given
from hypothesis import strategies as st

from linkd import demo
from linkd.api.wrapping import unwrapped


@given(st.integers(66, 130))
def test_wrapping_at_any_width_is_undone(width):
    lines = demo.report().split("\n")
    wrapped = "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in lines)
    assert unwrapped(wrapped) == demo.report()


@given(st.lists(st.text("ab .\r", max_size=60)).map("\n".join))
def test_no_word_moves(text):
    blank = str.maketrans("\r\n", "  ")
    assert unwrapped(text).translate(blank) == text.translate(blank)


def test_short_paragraphs_stay_apart():
    text = "Talwar was bowled for a duck in the first over.\nLockhart was caught at fine leg."
    assert unwrapped(text) == text
