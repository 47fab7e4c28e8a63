from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkd.linking.numbers import DECIMAL, read_numbers, read_steps
from linkd.linking.text import _language, plain, read_words

UNITS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]


def values(text):
    return [number.value for number in read_numbers(read_words(text))]


@given(st.text())
def test_every_word_points_at_its_own_text(text):
    words = read_words(text)
    for word, start, end in zip(words.cased, words.starts, words.ends, strict=True):
        assert word in plain(text[start:end])
    assert all(a <= b for a, b in pairwise(words.starts))


@given(st.lists(st.sampled_from(["Root", "made", "77", "*", "(", ")", ",", " ", " ", "\n"])))
def test_a_selection_covers_whole_words_without_loose_punctuation(pieces):
    text = "".join(pieces)
    words = read_words(text)
    span = words.covering(0, len(text))
    assert bool(span) == any(word[0].isalnum() for word in words.lower)
    assert not span or words.lower[span.start][0].isalnum()
    assert not span or words.lower[span.stop - 1] not in (",", "(")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4 for 208", [4, 208]),
        ("3/59 and 3-59 and 3–59", [3, 59] * 3),
        ("74(48) and 62*", [74, 48, 62]),
        ("in 18.5 overs", [DECIMAL + 185]),
        ("the fifth ball of the 21st over", [5, 21]),
        ("the twenty-first over", [21]),
        ("a half-century, a ton and a double hundred", [50, 100, 200]),
        ("a golden duck", [1, 0]),
        ("caught at third man, not at second slip", []),
    ],
)
def test_numbers_are_read_in_words_and_digits(text, expected):
    assert values(text) == expected


@given(st.integers(2, 9), st.integers(1, 9), st.sampled_from(["-", " "]))
def test_compound_numbers_are_one_number(tens, units, joint):
    assert values(f"made {TENS[tens - 2]}{joint}{UNITS[units - 1]} runs") == [10 * tens + units]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("two balls later", ("ball", 2)),
        ("a couple of overs earlier", ("over", -2)),
        ("the very next delivery", ("ball", 1)),
        ("in his next over", ("over", 2)),
        ("in the same over", ("over", 0)),
    ],
)
def test_steps_in_time_are_read(text, expected):
    words = read_words(text)
    assert [(step.unit, step.count) for step in read_steps(words, read_numbers(words))] == [
        expected
    ]


def test_a_batting_position_ends_no_sentence():
    assert set(read_words("He had the No. 11 for company").sentence) == {1}


def test_words_seen_long_ago_are_forgotten(monkeypatch):
    read_words("Zzyzx made 77")
    monkeypatch.setattr("linkd.linking.text._WORDS_KEPT", 0)
    assert read_words("Root made 77").cased == ["Root", "made", "77"]
    assert "Zzyzx" not in _language().vocab.strings
