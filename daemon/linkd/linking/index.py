"""All that the linker works out once for a match."""

from collections.abc import Sequence

import numpy as np

from linkd.cricket.match import Match
from linkd.cricket.sets import Scorebook
from linkd.errors import BadInput
from linkd.linking.arrays import Array
from linkd.linking.candidates import SINGLE, SINGLE_CLASSES, TAG_ROWS, Tabulator
from linkd.linking.entities import Deriver, Entity, cut_innings
from linkd.linking.hints import Hints
from linkd.linking.prose import Prose
from linkd.linking.squad import NOBODY, Squad
from linkd.linking.state import STATE, ball_states, ball_terms

# The longest match played had 5,447 balls. Positions must fit 16 bits, and the number of
# entities grows with the square of an innings' wickets.
MOST_BALLS = 20_000
MOST_BATTERS = 40  # in one innings, and as many wickets


class MatchIndex:
    """In `candidates`, the `size` single balls come first, in order of play."""

    def __init__(self, match: Match) -> None:
        _check_size(match)
        self.match = match
        self.book = Scorebook(match.deliveries)
        self.size = len(self.book.deliveries)
        self.ids = [delivery.id for delivery in self.book.deliveries]
        self.squad = Squad(match)
        self.prose = Prose(self.book.deliveries, self.squad)
        self.parts = cut_innings(match, self.book)

        terms = ball_terms(self.book.deliveries)
        states = ball_states(match, self.squad, terms)
        state = dict(zip(STATE, states, strict=True))
        stood = state["is_wicket"] == 0
        drops = self.prose.having("drop") * stood
        chances = np.maximum(self.prose.having("chance"), self.prose.having("miss")) * stood
        self._blame_fielders(state, drops + chances)
        self.tabulate = Tabulator(match, self.squad, terms, states, self.prose.people).tabulate
        singles = [Entity("", "", (ball,)) for ball in range(self.size)]
        deriver = Deriver(self.book, self.squad, tuple(np.flatnonzero(drops).tolist()))
        self.candidates = table = self.tabulate(singles + deriver.entities(self.parts))
        self.days = int(table["day"].max())  # 0 where the source does not say
        self.hints = Hints(table)
        self.form_counts = np.bincount(table["form"], minlength=SINGLE + 1)

        # The paper's candidate detection: how far each ball can be of each single-ball sub-class.
        # Without commentary nothing shows a drop, and old files do not record reviews.
        unsure = np.where(self.prose.present, 0.003, 0.05)
        members = {
            "OUT": ~stood,
            "LASTBALL": state["ends_innings"],
            "DROPPED": np.maximum(np.maximum(drops, 0.15 * chances), unsure * stood),
            "SIX": state["is_six"],
            "FOUR": state["is_four"],
            "REFERRAL": np.maximum(self.prose.having("review"), unsure + 0.1 * ~stood),
        }
        anything = np.ones(self.size)
        self.members = np.array([members.get(c, anything) for c in SINGLE_CLASSES], np.float32)
        self.member_counts = self.members.sum(axis=1) + 0.01

        self.tags = table.facts[TAG_ROWS, : self.size].astype(np.float32)
        tagged = self.tags.sum(axis=1) + 0.5
        self.tag_odds = np.log(tagged / (self.size + 1 - tagged))

        self._runs = np.bincount(state["batter"], table["runs"][: self.size], NOBODY + 1)
        self._taken = np.bincount(state["bowler"], table["taken"][: self.size], NOBODY + 1)
        self._bowled = np.bincount(state["bowler"], minlength=NOBODY + 1) > 0

    def trades(self, players: Sequence[int]) -> list[str]:
        """Say roughly how much the first of these players did with bat and ball."""
        return [
            f"{work} bowled {self._bowled[p]}"
            for p in players[:1]
            for work in (
                f"runs {int(self._runs[p] / 8).bit_length()}",
                f"wickets {min(int(self._taken[p]), 3)}",
            )
        ]

    def _blame_fielders(self, state: dict[str, Array], missed: Array) -> None:
        """Make whoever missed a chance that ball's fielder, as a catcher would have been."""
        for ball in np.flatnonzero(missed * (self.prose.people > 0)):
            named, side = int(self.prose.people[ball]), state["side"][ball]
            fielders = (p for p, s in enumerate(self.squad.sides) if named >> p & 1 and s != side)
            state["fielder"][ball] = next(fielders, NOBODY)


def _check_size(match: Match) -> None:
    advice = "Check its file, and import it again."
    if len(match.deliveries) > MOST_BALLS:
        raise BadInput(f"Match {match.id} has over {MOST_BALLS:,} balls. {advice}")
    for innings in match.innings:
        batters = {name for d in innings.deliveries for name in (d.batter, d.non_striker)}
        if max(len(batters), sum(len(d.wickets) for d in innings.deliveries)) > MOST_BATTERS:
            raise BadInput(
                f"An innings of match {match.id} has over {MOST_BATTERS} batters or wickets. "
                + advice
            )
