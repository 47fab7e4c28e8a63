"""The figures that a set of balls adds up to."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from linkd.cricket.match import Delivery


@dataclass(frozen=True, slots=True)
class Batting:
    """Runs off the bat. Wides are not balls faced."""

    runs: int
    balls: int
    fours: int
    sixes: int


@dataclass(frozen=True, slots=True)
class Bowling:
    balls: int
    maidens: int
    runs: int
    wickets: int


@dataclass(frozen=True, slots=True)
class Tally:
    """What the batting side added: all runs, all dismissals, legal balls."""

    runs: int
    wickets: int
    balls: int


def batting(balls: Sequence[Delivery]) -> Batting:
    return Batting(
        runs=sum(d.runs for d in balls),
        balls=sum(not d.wides for d in balls),
        fours=sum(d.is_four for d in balls),
        sixes=sum(d.is_six for d in balls),
    )


def bowling(balls: Sequence[Delivery], balls_per_over: int) -> Bowling:
    overs = defaultdict[tuple[int, int], list[Delivery]](list)
    for delivery in balls:
        overs[delivery.innings, delivery.over].append(delivery)
    return Bowling(
        balls=sum(d.is_legal for d in balls),
        maidens=sum(
            len(over) >= balls_per_over and not any(d.conceded for d in over)
            for over in overs.values()
        ),
        runs=sum(d.conceded for d in balls),
        wickets=sum(d.is_bowlers_wicket for d in balls),
    )


def tally(balls: Sequence[Delivery]) -> Tally:
    return Tally(
        runs=sum(d.total for d in balls),
        wickets=sum(len(d.dismissals) for d in balls),
        balls=sum(d.is_legal for d in balls),
    )


def as_overs(balls: int, balls_per_over: int) -> str:
    """Write 63 balls as "10.3" and 60 as "10"."""
    overs, rest = divmod(balls, balls_per_over)
    return f"{overs}.{rest}" if rest else str(overs)
