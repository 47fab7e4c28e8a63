from contextlib import suppress
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from linkd import demo
from linkd.errors import BadInput
from linkd.sources.commentary_csv import join, with_commentary
from linkd.sources.cricsheet import read_match
from tests.replay.cricsheet import as_csv
from tests.replay.matches import with_balls, wordless, words

MATCH = demo.match()
BARE = wordless(MATCH)
BALLS = MATCH.deliveries
CLEAN = as_csv(BALLS)
HEADER = b"innings,ball,text\n"


@pytest.mark.parametrize(
    "raw",
    [
        CLEAN,
        b"\xef\xbb\xbf" + CLEAN,
        CLEAN.replace(b"\r\n", b"\r"),
        CLEAN.replace(b"\r\n", b"\n\n,,\n"),
        CLEAN.replace(b"innings,ball,text", b" Innings , BALL ,Text"),
        b"The Lantern Cup final\n\n" + CLEAN,
        b"sep=;\n" + as_csv(BALLS, ";").replace(b";0.", b";0,"),
        as_csv(BALLS, "\t"),
        CLEAN.replace(b"\n1,0.1,", b"\n1.0,0.10,"),
        CLEAN + CLEAN,
        as_csv(BALLS[::-1]),
        as_csv(sorted(BALLS, key=lambda b: (b.innings, b.over, b.ball), reverse=True)),
    ],
    ids=[
        *("clean", "bom", "cr", "empty rows", "header case", "title", "decimal comma", "tabs"),
        *("padded numbers", "pasted twice", "newest first", "sorted downwards"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_words(raw):
    assert words(with_commentary(BARE, raw)) == words(MATCH)


@given(st.sets(st.sampled_from([b for b in BALLS if b.rebowl or not b.is_legal] + [*BALLS[:9]])))
def test_rows_find_their_balls_when_others_are_missing(missing):
    raw = as_csv(ball for ball in BALLS if ball not in missing)
    expected = ["" if ball in missing else ball.text for ball in BALLS]
    assert words(with_commentary(BARE, raw)) == expected


@pytest.mark.parametrize(
    ("text", "legal"),
    [("short and wide outside off, cut hard", True), ("down the leg side, called wide", False)],
)
def test_prose_alone_tells_a_wide_from_the_ball_bowled_again(text, legal):
    wide = next(ball for ball in BALLS if ball.wides)
    joined = with_commentary(BARE, as_csv([replace(wide, text=text)]))
    assert [ball.is_legal for ball in joined.deliveries if ball.text] == [legal]


def test_html_becomes_plain_text():
    text = "<B>Gone!</b><br>c &amp; b<script>alert(1)</script> \x1b[2J 1 < 2 &lt;i&gt;"
    joined = with_commentary(BARE, as_csv([replace(BALLS[0], text=text)]))
    assert joined.deliveries[0].text == "Gone! c & b [2J 1 < 2 <i>"


def test_a_row_for_a_ball_that_was_not_bowled_is_reported():
    joined = join(BARE, CLEAN + b"2,44.1,never happened\n")
    assert joined.strays == (len(BALLS) + 2,)
    assert words(joined.match) == words(MATCH)


def test_overs_counted_from_one_are_refused():
    rows = as_csv(replace(ball, over=ball.over + 1, text="driven") for ball in BALLS)
    with pytest.raises(BadInput, match=r"overs count from 1: line \d+ has 20\.1"):
        join(BARE, rows)


def test_labels_that_count_extras_are_refused():
    overs = groupby(BALLS, key=lambda ball: (ball.innings, ball.over))
    rows = as_csv(replace(ball, ball=n) for _, over in overs for n, ball in enumerate(over, 1))
    with pytest.raises(BadInput, match=r"count wides and no-balls: line \d+ has \d+\.7"):
        join(BARE, rows)


def test_the_commentary_of_another_match_is_refused():
    other = with_balls(BARE, lambda ball: replace(ball, batter="A Stranger", bowler="B Unknown"))
    with pytest.raises(BadInput, match="not those of the match"):
        join(other, CLEAN)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "no header"),
        (HEADER, "no commentary"),
        (b"over,words\n1,2\n", "no header"),
        (CLEAN.decode().encode("utf-16"), "CSV UTF-8"),
        (HEADER + b"1,0.1,fine\n1,18-May,x\n", "Line 3 has the ball '18-May'"),
        (HEADER + b"India,0.1,x\n", "Line 2 has the innings 'India'"),
        (HEADER + b"1,0.1,short, wide, four\n", "Line 2 has more cells"),
        (HEADER + b'1,0.1,"never closed\n1,0.2,x\n', "Line 2 is not valid CSV"),
        (HEADER + b"1,0.1," + b"x" * 30_000, "over 20,000 characters"),
        (HEADER + b"1,0.1,x\n" * 50_001, "over 50,000 rows"),
        (HEADER + b"3,0.1,x\n", "not bowled"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_cause(raw, cause):
    with pytest.raises(BadInput, match=cause):
        join(BARE, raw)


@given(st.text('012.,;"\r\n\x00<&a ', max_size=60))
def test_any_rows_give_a_match_or_a_message(rows):
    with suppress(BadInput):
        assert wordless(with_commentary(BARE, HEADER + rows.encode())) == BARE


def test_real_commentary_lands_on_every_ball(shared_data):
    for folder in (shared_data / "labelled").iterdir():
        match = read_match(folder.name, (folder / f"{folder.name}.json").read_bytes())
        joined = join(match, (folder / "commentary.csv").read_bytes())
        assert not joined.strays
        assert words(joined.match).count("") < len(match.deliveries) / 10
