"""A match scored once, ball by ball, and kept for the cards that follow."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from msgspec import Struct

from linkd.cricket import describe
from linkd.cricket.match import Delivery, Innings, Match
from linkd.linking.squad import Squad

_MATCHES_KEPT = 6
_LANDMARK_RUNS = 50


class Scored(Struct, frozen=True):
    """A ball, and how things stood after it."""

    ball: Delivery
    position: int  # in `Match.deliveries`
    runs: int
    wickets: int
    dismissals: tuple[str, ...]  # scorecard lines
    landmark: str  # "Stokes reaches 100 off 199 balls"


class Scoring:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.called = Squad(match).called
        self.balls: list[Scored] = []
        # By innings and batter. A batter can be run out after the last ball that they face.
        self.last_faced: dict[tuple[int, str], Scored] = {}
        self.out: dict[tuple[int, str], Scored] = {}
        for innings in match.innings:
            self._score(innings)
        self.by_id = {scored.ball.id: scored for scored in self.balls}

    def _score(self, innings: Innings) -> None:
        runs, wickets = innings.penalty_before, 0
        made, faced = Counter[str](), Counter[str]()
        for ball in innings.deliveries:
            runs += ball.total
            wickets += len(ball.dismissals)
            made[ball.batter] += ball.runs
            faced[ball.batter] += not ball.wides
            fifties, beyond = divmod(made[ball.batter], _LANDMARK_RUNS)
            landmark = ""
            if fifties and beyond < ball.runs:
                landmark = (
                    f"{self.called(ball.batter)} reaches {fifties * _LANDMARK_RUNS} "
                    f"off {faced[ball.batter]} balls"
                )
            dismissals = tuple(
                f"{self.called(w.player)} {describe.how_out(w, ball.bowler, self.called)} "
                f"{made[w.player]} ({faced[w.player]})"
                for w in ball.wickets
            )
            scored = Scored(ball, len(self.balls), runs, wickets, dismissals, landmark)
            self.balls.append(scored)
            self.last_faced[ball.innings, ball.batter] = scored
            for wicket in ball.dismissals:
                self.out[ball.innings, wicket.player] = scored


@dataclass(frozen=True, eq=False)
class _Identity:
    """A cache key that spares hashing every ball of the match."""

    match: Match

    def __hash__(self) -> int:
        return id(self.match)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and other.match is self.match


def scoring_of(match: Match) -> Scoring:
    return _recall(_Identity(match))


@lru_cache(_MATCHES_KEPT)
def _recall(key: _Identity) -> Scoring:
    return Scoring(key.match)
