"""Candidates as columns of one table, whether single balls or sets, so that all compare alike."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linkd.cricket.match import Match
from linkd.cricket.sets import Balls, Scorebook
from linkd.linking.arrays import Array, flatten
from linkd.linking.entities import FORMS, Deriver, Entity, cut_innings
from linkd.linking.lexicon import CONCEPTS
from linkd.linking.numbers import DECIMAL
from linkd.linking.prose import Prose
from linkd.linking.squad import NOBODY, Squad
from linkd.linking.state import (
    ABSENT,
    LANDMARK_RUNS,
    PLAYERS,
    STATE,
    STATE_SLOTS,
    TAGS,
    ball_states,
)

SUMS = (
    *("size", "runs", "total", "conceded", "wickets", "taken", "faced", "legal"),
    *("fours", "sixes", "boundaries", "dots", "extras"),
)
SPANS = (
    *("overs", "decimal", "mark", "total_mark", "count", "first_over", "first_score"),
    *("first_wicket", "span_runs", "span_balls", "span_overs", "own_span", "runs_lost_for"),
)
# A set has the state at its last ball, and its own figures.
FACTS = (*STATE, *SUMS, *SPANS, "form", "first", "last", "first_progress")
ROW = {name: row for row, name in enumerate(FACTS)}
SLOTS = (*STATE_SLOTS, *SUMS, *SPANS)
SLOT_ROWS = np.array([ROW[name] for name in SLOTS])
TAG_ROWS = np.array([ROW[name] for name in TAGS])
PLAYER_ROWS = np.array([ROW[name] for name in PLAYERS])
FORM_NUMBERS = {form: number for number, form in enumerate(FORMS)}
SINGLE = len(FORMS)  # the form of one ball

# Rows of `Candidates.people`. The principals are those without whom it could not be described.
PEOPLE = ("principals", "batters", "bowlers", "victims", "fielders", "in_prose")

SINGLE_CLASSES = ("OUT", "LASTBALL", "BALL", "DROPPED", "SIX", "FOUR", "REFERRAL", "OTHERS")
MULTI_CLASSES = tuple(dict.fromkeys(FORMS.values()))
FORM_CLASSES = np.array([MULTI_CLASSES.index(subclass) for subclass in FORMS.values()])


@dataclass(frozen=True, slots=True)
class Candidates:
    facts: Array  # a row for each of FACTS
    people: Array  # a row for each of PEOPLE, holding sets of players as bits
    entities: list[Entity]

    def __getitem__(self, fact: str) -> Array:
        return np.asarray(self.facts[ROW[fact]])

    def __len__(self) -> int:
        return len(self.entities)

    def __add__(self, other: "Candidates") -> "Candidates":
        if not other.entities:
            return self
        return Candidates(
            np.hstack((self.facts, other.facts)),
            np.hstack((self.people, other.people)),
            self.entities + other.entities,
        )

    def take(self, columns: Array) -> "Candidates":
        entities = [self.entities[column] for column in columns.tolist()]
        return Candidates(self.facts[:, columns], self.people[:, columns], entities)


def _bits(players: Array) -> Array:
    return np.where(players == NOBODY, np.uint64(0), np.uint64(1) << players.astype(np.uint64))


def _weight(candidates: Candidates) -> Array:
    return np.asarray(candidates["total"] + 20 * candidates["taken"])


class MatchIndex:
    """All that the linker works out once for a match. In `candidates`, the balls come first."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.book = Scorebook(match.deliveries)
        self.size = len(self.book.deliveries)
        self.ids = [delivery.id for delivery in self.book.deliveries]
        self.squad = Squad(match)
        self.prose = Prose(self.book.deliveries, self.squad)
        self.parts = cut_innings(match, self.book)
        self._states = ball_states(match, self.squad)
        self._terms = self._ball_terms()
        self._people = self._ball_people()

        state = dict(zip(STATE, self._states, strict=True))
        stood = state["is_wicket"] == 0
        drop, chance, miss, reviewed = (
            self.prose.concepts[CONCEPTS.index(name)]
            for name in ("drop", "chance", "miss", "review")
        )
        drops: Balls = tuple(np.flatnonzero(drop * stood).tolist())
        singles = [Entity("", "", (ball,)) for ball in range(self.size)]
        sets = Deriver(self.book, self.squad, drops).entities(self.parts)
        self.candidates = self.tabulate(singles + sets)

        # The paper's candidate detection: the balls that each single-ball sub-class can mean.
        # Without commentary nothing shows a drop, and old files do not record reviews.
        unsure = np.where(self.prose.present, 0.003, 0.05)
        dropped = np.maximum(np.maximum(drop, 0.15 * np.maximum(chance, miss)), unsure) * stood
        anything = np.ones(self.size, bool)
        members = (
            *(~stood, state["ends_innings"], anything, dropped),
            *(
                state["is_six"],
                state["is_four"],
                np.maximum(reviewed, unsure + 0.1 * ~stood),
                anything,
            ),
        )
        self.members = np.array(members, np.float32)
        self.tags = self.candidates.facts[TAG_ROWS, : self.size].astype(np.float32)
        marked = self.tags.sum(axis=1) + 0.5
        self.tag_odds = np.log(marked / (self.size + 1 - marked))
        table = self.candidates
        self.form_counts = np.bincount(table["form"], minlength=SINGLE + 1)
        self._weights = [
            np.sort(_weight(table)[table["form"] == form]) for form in range(SINGLE + 1)
        ]
        self._runs = np.bincount(state["batter"], table["runs"][: self.size], NOBODY + 1)
        self._taken = np.bincount(state["bowler"], table["taken"][: self.size], NOBODY + 1)
        self._bowled = np.bincount(state["bowler"], minlength=NOBODY + 1)

    def trades(self, players: Sequence[int]) -> list[str]:
        """Say roughly how much the first of these players did with bat and ball."""
        return [
            trade
            for p in players[:1]
            for trade in (
                f"runs {int(self._runs[p] / 8).bit_length()} bowled {self._bowled[p] > 0}",
                f"wickets {min(int(self._taken[p]), 3)} bowled {self._bowled[p] > 0}",
            )
        ]

    def standing(self, candidates: Candidates) -> Array:
        """Count the sets of the same form that are more eventful: reports tell of the best."""
        return np.array(
            [
                len(self._weights[form]) - self._weights[form].searchsorted(weight, "right")
                for form, weight in zip(candidates["form"], _weight(candidates), strict=True)
            ]
        )

    def tabulate(self, entities: Sequence[Entity]) -> Candidates:
        members, starts = flatten([entity.balls for entity in entities])
        sums = np.add.reduceat(self._terms[members], starts).T
        first, last = members[starts], members[starts + sums[0] - 1]
        at_first = dict(zip(STATE, self._states[:, first], strict=True))
        facts = np.empty((len(FACTS), len(entities)), np.int16)
        facts[: len(STATE)] = self._states[:, last]
        facts[len(STATE) : len(STATE) + len(SUMS)] = sums.clip(max=np.iinfo(np.int16).max)
        table = Candidates(facts, np.empty((len(PEOPLE), len(entities)), np.uint64), list(entities))

        form = np.array([FORM_NUMBERS.get(entity.form, SINGLE) for entity in entities], int)
        overs, balls = np.divmod(table["legal"], self.match.balls_per_over)
        derived = {
            "overs": np.where(balls, ABSENT, overs),
            "decimal": DECIMAL + 10 * overs + balls,
            "mark": table["runs"] - table["runs"] % LANDMARK_RUNS,
            "total_mark": table["total"] - table["total"] % LANDMARK_RUNS,
            "count": [entity.count for entity in entities],
            "first_over": at_first["over"],
            "first_score": at_first["score_before"],
            "first_wicket": at_first["fallen_before"] + 1,
            "span_runs": table["score"] - at_first["score"],
            "span_balls": table["innings_balls"] - at_first["innings_balls"] + 1,
            "span_overs": table["over"] - at_first["over"] + 1,
            "own_span": np.where(
                table["taken"] == table["size"],
                table["bowler_balls"] - at_first["bowler_balls"] + 1,
                table["batter_balls"] - at_first["batter_balls"] + 1,
            ),
            "runs_lost_for": table["score"] - at_first["score"] + at_first["stand_runs"],
            "form": form,
            "first": first,
            "last": last,
            "first_progress": at_first["progress"],
        }
        for name, values in derived.items():
            facts[ROW[name]] = values

        table.people[1:] = np.bitwise_or.reduceat(self._people[members], starts).T
        is_set = form != SINGLE
        number = self.squad.number
        named = [
            (number(e.batter), number(e.partner), number(e.bowler), number(e.fielder))
            for e in entities
            if e.form
        ]
        players = facts[PLAYER_ROWS]
        players[:, is_set] = np.array(named, int).reshape(-1, len(PLAYERS)).T
        # A set that happens to have one bowler is that bowler's too.
        _, batters, bowlers, victims, _, _ = table.people
        lone_bowler = (np.bitwise_count(bowlers) == 1) & (players[2] == NOBODY)
        players[2, lone_bowler] = facts[ROW["bowler"], lone_bowler]
        facts[PLAYER_ROWS] = players
        batter, partner, bowler, fielder = _bits(players)
        principals = batter | bowler | fielder | np.where(is_set, partner, 0)
        principals |= np.where(table["wickets"] == table["size"], victims, 0)
        principals |= np.where(form == FORM_NUMBERS["batters"], batters, 0)
        table.people[0] = principals | np.where(form == FORM_NUMBERS["bowlers"], bowlers, 0)
        return table

    def _ball_terms(self) -> Array:
        """Return what each ball adds to each of SUMS."""
        terms = [
            (
                *(1, d.runs, d.total, d.conceded, (d.wickets and len(d.dismissals)) or 0),
                *(bool(d.wickets) and d.is_bowlers_wicket, not d.wides, d.is_legal),
                *(d.is_four, d.is_six, d.boundary, not d.total, d.extras),
            )
            for d in self.book.deliveries
        ]
        return np.array(terms, np.int32).reshape(-1, len(SUMS))

    def _ball_people(self) -> Array:
        batter, _, bowler, fielder = _bits(self._states[PLAYER_ROWS])
        victim = np.where(self._states[ROW["is_wicket"]], batter, 0)
        return np.stack((batter, bowler, victim, fielder, self.prose.people), axis=1)
