"""The figures of a match that a report would quote, and the clues that lead back to it."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import pairwise
from zlib import crc32

from msgspec import Struct

from linkd.cricket.match import Innings, Match
from linkd.sources.text import name_words

# Smaller scores are seldom quoted, and too common to point at a match.
NOTABLE_RUNS = 15


class Progress(Struct, frozen=True, array_like=True):
    """A side's total or a bowler's figures: `falls` has the runs at each wicket."""

    name: str
    runs: int
    falls: tuple[int, ...]

    def ended_at(self, runs: int, wickets: int) -> bool:
        return (runs, wickets) == (self.runs, len(self.falls))

    def fell_at(self, runs: int, wickets: int) -> bool:
        """The score just after a wicket, or just before one."""
        return runs in self.falls[max(wickets - 1, 0) : wickets + 1]

    def stands(self) -> list[int]:
        return [after - before for before, after in pairwise((0, *self.falls, self.runs))]

    def passed(self, runs: int, wickets: int) -> bool:
        marks = (0, *self.falls, self.runs)
        return wickets <= len(self.falls) and marks[wickets] <= runs <= marks[wickets + 1]


class Knock(Struct, frozen=True, array_like=True):
    """A batter's innings, with the bowler and the fielder who ended it, if any did."""

    name: str
    runs: int
    balls: int
    bowler: str = ""
    fielder: str = ""


class Scorecard(Struct, frozen=True):
    teams: tuple[str, str]
    dates: tuple[date, ...]
    multi_day: bool
    result: str
    players: tuple[str, ...]  # the fullest name that is known
    totals: tuple[Progress, ...]
    batting: tuple[Knock, ...]
    bowling: tuple[Progress, ...]
    place: str = ""

    def leads(self) -> Iterator[int]:
        """How far ahead either side was after each innings but the last."""
        lead = 0
        for total in self.totals[:-1]:
            lead += total.runs if total.name == self.teams[0] else -total.runs
            yield abs(lead)


def scorecard(match: Match) -> Scorecard:
    names = {p.name: f"{p.full_name} {p.name}".strip() for p in match.players}
    totals, batting, bowling = [], [], []
    for innings in match.innings:
        if not innings.super_over:
            total, knocks, figures = _innings(innings, names)
            totals.append(total)
            batting += knocks
            bowling += figures
    return Scorecard(
        teams=match.teams,
        dates=tuple(map(date.fromisoformat, match.dates)),
        multi_day=match.format == "Test",
        result=match.result,
        players=tuple(names.values()),
        totals=tuple(totals),
        batting=tuple(batting),
        bowling=tuple(bowling),
        place=f"{match.venue} {match.city}",
    )


def _innings(
    innings: Innings, names: dict[str, str]
) -> tuple[Progress, list[Knock], list[Progress]]:
    """One pass over plain fields, as an import runs this on millions of balls."""
    runs, faced, conceded = (defaultdict[str, int](int) for _ in range(3))
    struck = defaultdict[str, list[int]](list)
    ended_by: dict[str, list[str]] = {}
    total, falls = innings.penalty_before, []
    for ball in innings.deliveries:
        charged = ball.runs + ball.wides + ball.noballs
        total += charged + ball.byes + ball.legbyes + ball.penalty
        runs[ball.batter] += ball.runs
        faced[ball.batter] += not ball.wides
        conceded[ball.bowler] += charged
        if ball.wickets:
            falls += [total] * len(ball.dismissals)
            if ball.is_bowlers_wicket:
                struck[ball.bowler].append(conceded[ball.bowler])
                takers = (ball.bowler, *ball.wickets[0].fielders[:1])
                ended_by[ball.batter] = [names.get(name, name) for name in takers]
    return (
        Progress(innings.team, total + innings.penalty_after, tuple(falls)),
        [Knock(names.get(n, n), runs[n], faced[n], *ended_by.get(n, ())) for n in runs],
        [Progress(names.get(n, n), conceded[n], tuple(struck[n])) for n in conceded],
    )


def clue(name: str, *facts: object) -> int:
    """A name and what is said of it, as one key. A collision costs only a candidate to weigh."""
    return crc32(f"{name} {facts}".encode())


def clues(card: Scorecard) -> set[int]:
    """Keys so specific that a larger store gives hardly more matches for each."""
    facts: list[tuple[str, tuple[object, ...]]] = [(t.name, (t.runs,)) for t in card.totals]
    facts += [(k.name, (k.runs,)) for k in card.batting if k.runs >= NOTABLE_RUNS]
    facts += [(k.name, (word,)) for k in card.batting for word in name_words(k.bowler)[-1:]]
    facts += [(b.name, (b.runs, len(b.falls))) for b in card.bowling if b.falls]
    return {clue(word, *said) for name, said in facts for word in name_words(name)}
