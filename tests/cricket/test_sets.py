from hypothesis import given
from hypothesis import strategies as st

from linkd import demo
from linkd.cricket.figures import as_overs, batting, bowling, tally
from linkd.cricket.sets import Scorebook, intersect, overlap, runs_of, union

BOOK = Scorebook(demo.match().deliveries)
sets = st.sets(st.sampled_from(BOOK.everything)).map(lambda balls: tuple(sorted(balls)))


def deliveries(balls):
    return [BOOK.deliveries[ball] for ball in balls]


@given(sets, sets, sets)
def test_intersection_distributes_over_union(a, b, c):
    assert intersect(a, union([b, c])) == union([intersect(a, b), intersect(a, c)])


@given(sets, sets)
def test_overlap_is_symmetric_and_whole_only_for_equal_sets(a, b):
    assert overlap(a, b) == overlap(b, a)
    assert (overlap(a, b) == 1) == (a == b)


@given(sets, st.integers(0, 40))
def test_first_and_last_count_balls_faced(balls, count):
    first, last = BOOK.first(balls, count), BOOK.last(balls, count)
    expected = min(count, batting(deliveries(balls)).balls)
    assert batting(deliveries(first)).balls == batting(deliveries(last)).balls == expected
    assert first == balls[: len(first)]
    assert last == balls[len(balls) - len(last) :]


@given(sets)
def test_overs_and_splits_lose_no_ball_and_no_run(balls):
    for parts in (BOOK.overs(balls), list(BOOK.split(balls, lambda d: d.bowler).values())):
        assert union(parts) == balls
        assert sum(tally(deliveries(part)).runs for part in parts) == tally(deliveries(balls)).runs


def test_runs_are_stretches_of_neighbours():
    assert list(runs_of((1, 5, 9, 12), 3)) == [(1, 5), (1, 5, 9), (5, 9), (5, 9, 12), (9, 12)]


def test_a_rest_ends_a_spell():
    balls = BOOK.where(BOOK.everything, lambda d: d.bowler.endswith("Garrity"))
    opening, closing = (bowling(deliveries(spell), 6) for spell in BOOK.spells(balls))
    assert (opening.wickets, opening.runs) == (3, 14)
    assert (closing.wickets, closing.runs) == (0, 5)


def test_overs_are_written_as_readers_know_them():
    assert [as_overs(balls, 6) for balls in (0, 60, 63)] == ["0", "10", "10.3"]
