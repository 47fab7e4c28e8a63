"""Candidates as columns of one table, whether single balls or sets, so that all compare alike."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linkd.cricket.match import Match
from linkd.linking.arrays import Array, flatten
from linkd.linking.entities import FORMS, Entity
from linkd.linking.numbers import DECIMAL
from linkd.linking.squad import NOBODY, Squad
from linkd.linking.state import (
    ABSENT,
    LANDMARK_RUNS,
    LARGEST,
    PLAYERS,
    STATE,
    STATE_SLOTS,
    SUMS,
    TAGS,
)

SPANS = (
    "overs", "decimal", "mark", "total_mark", "count", "first_over", "first_score", "first_wicket",
    "span_runs", "span_balls", "span_overs", "own_span", "runs_lost_for",
)  # fmt: skip
# A set has the state at its last ball, and its own figures.
FACTS = (*STATE, *SUMS, *SPANS, "form", "first", "last", "first_progress")
ROW = {name: row for row, name in enumerate(FACTS)}
SLOTS = (*STATE_SLOTS, *SUMS, *SPANS)
SLOT_ROWS = np.array([ROW[name] for name in SLOTS])
TAG_ROWS = np.array([ROW[name] for name in TAGS])
PLAYER_ROWS = np.array([ROW[name] for name in PLAYERS])
_AT_FIRST = (
    "over", "score", "score_before", "fallen_before", "innings_balls", "bowler_balls",
    "batter_balls", "stand_runs", "progress",
)  # fmt: skip
_AT_FIRST_ROWS = np.array([ROW[name] for name in _AT_FIRST])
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
        values: Array = self.facts[ROW[fact]]
        return values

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
        return Candidates(self.facts.take(columns, 1), self.people.take(columns, 1), entities)


def _bits(players: Array) -> Array:
    return np.where(players == NOBODY, np.uint64(0), np.uint64(1) << players.astype(np.uint64))


class Tabulator:
    """Works out the facts of any sets of one match's balls."""

    def __init__(
        self, match: Match, squad: Squad, terms: Array, states: Array, in_prose: Array
    ) -> None:
        self._balls_per_over, self._number = match.balls_per_over, squad.number
        self._terms, self._states = terms.astype(np.int32), states
        batter, _, bowler, fielder = _bits(states[PLAYER_ROWS])
        victim = np.where(states[ROW["is_wicket"]], batter, 0)
        self._people = np.stack((batter, bowler, victim, fielder, in_prose), axis=1)

    def tabulate(self, entities: Sequence[Entity]) -> Candidates:
        members, starts = flatten([entity.balls for entity in entities])
        sums = np.add.reduceat(self._terms.take(members, 0), starts).T
        first, last = members[starts], members[starts + sums[0] - 1]
        at_first = dict(zip(_AT_FIRST, self._states[_AT_FIRST_ROWS[:, None], first], strict=True))
        facts = np.empty((len(FACTS), len(entities)), np.int16)
        facts[: len(STATE)] = self._states.take(last, 1)
        facts[len(STATE) : len(STATE) + len(SUMS)] = np.minimum(sums, LARGEST)
        table = Candidates(facts, np.empty((len(PEOPLE), len(entities)), np.uint64), list(entities))

        form = np.array([FORM_NUMBERS.get(entity.form, SINGLE) for entity in entities], int)
        overs, balls = np.divmod(table["legal"], self._balls_per_over)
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

        table.people[1:] = np.bitwise_or.reduceat(self._people.take(members, 0), starts).T
        self._name_players(table)
        return table

    def _name_players(self, table: Candidates) -> None:
        """Give each set its own players in place of those at its last ball."""
        facts, form, number = table.facts, table["form"], self._number
        is_set = form != SINGLE
        named = [
            (number(e.batter), number(e.partner), number(e.bowler), number(e.fielder))
            for e in table.entities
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
