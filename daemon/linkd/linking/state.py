"""The state of the match at each ball: every number that a report might quote about it."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from linkd.cricket.match import Delivery, Innings, Match
from linkd.cricket.sets import SPELL_GAP_OVERS
from linkd.linking.arrays import Array
from linkd.linking.numbers import DECIMAL
from linkd.linking.squad import NOBODY, Squad

ABSENT = -1
LARGEST = np.iinfo(np.int16).max  # of any figure
LANDMARK_RUNS = 50

# What a number in the text can stand for. "Batter" is the player out, or else the striker,
# and a "mark" is a landmark reached by this ball.
STATE_SLOTS = (
    "score", "score_before", "fallen", "fallen_before", "in_hand", "team_mark", "team_past",
    "team_boundaries", "team_hits", "team_innings", "lead", "margin",
    "over", "ball", "overs_done", "overs_decimal", "overs_from_end", "innings_balls", "ball_runs",
    "target", "need", "need_before", "balls_left", "balls_left_before", "overs_left",
    "batter_runs", "batter_runs_before", "batter_balls", "batter_mark", "batter_boundaries",
    "batter_hits", "batting_position", "partner_runs", "stand_runs", "stand_balls", "stand_mark",
    "bowler_wickets", "bowler_runs", "bowler_overs", "bowler_balls", "bowler_decimal",
    "bowler_overs_from_end", "spell_balls",
)  # fmt: skip
# What kind of ball it is.
TAGS = (
    "is_wicket", "is_four", "is_six", "is_dot", "is_extra", "is_review", "is_hat_trick_ball",
    "is_landmark", "is_team_landmark", "is_stand_landmark", "is_first_run", "is_winner",
    "opens_innings", "opens_batting", "opens_spell", "in_opening_over",
    "ends_over", "ends_powerplay", "ends_innings", "ends_match", "declares",
    "precedes_wicket", "follows_wicket", "levels_scores",
)  # fmt: skip
PLAYERS = ("batter", "partner", "bowler", "fielder")
_PLACE = ("innings", "side", "is_chase", "is_super_over", "progress", "day", "session")
STATE = (*STATE_SLOTS, *TAGS, *PLAYERS, *_PLACE)

# What each ball adds to the figures of a set.
SUMS = (
    "size", "runs", "total", "conceded", "wickets", "taken", "faced", "legal",
    "fours", "sixes", "boundaries", "dots", "extras",
)  # fmt: skip

Columns = dict[str, Array]
"""Each array has a value for every ball of one innings."""

State = dict[str, Array | int]
"""Columns, or plain numbers for what holds throughout the innings."""


def ball_terms(deliveries: Sequence[Delivery]) -> Array:
    """Return a row for each ball, with a column for each of SUMS."""
    terms = (
        (
            1, d.runs, (total := d.total), d.conceded, len(d.dismissals) if d.wickets else 0,
            bool(d.wickets) and d.is_bowlers_wicket, not d.wides, d.is_legal,
            d.is_four, d.is_six, d.boundary, not total, total - d.runs,
        )
        for d in deliveries
    )  # fmt: skip
    return np.fromiter(chain.from_iterable(terms), np.int64).reshape(-1, len(SUMS))


def ball_states(match: Match, squad: Squad, terms: Array) -> Array:
    """Return one row for each name in STATE, with a column for each ball."""
    table = np.empty((len(STATE), len(terms)), np.int64)
    totals, turns, done = Counter[str](), Counter[str](), 0
    for innings in match.innings:
        turns[innings.team] += 1
        lead = 2 * totals[innings.team] - totals.total()
        totals[innings.team] += innings.runs
        if not innings.deliveries:
            continue
        own = slice(done, done := done + len(innings.deliveries))
        balls = dict(zip(SUMS, terms[own].T, strict=True)) | _places(innings)
        state = {
            **_team_state(match, innings, balls, lead),
            **_batting_state(innings, balls, squad),
            **_bowling_state(match, innings, balls, squad),
            "team_innings": turns[innings.team],
        }
        for row, name in zip(table, STATE, strict=True):
            row[own] = state[name]
    return np.asarray(table.clip(ABSENT, LARGEST), np.int16)


def _places(innings: Innings) -> Columns:
    names = ("over", "ball", "day", "session", "is_wicket", "is_review")
    rows = [
        (d.over, d.ball, d.day, d.session, bool(d.wickets), bool(d.review))
        for d in innings.deliveries
    ]
    return dict(zip(names, np.array(rows).T, strict=True))


def _only(holds: Array | bool, values: Array | int) -> Array:
    return np.where(holds, values, ABSENT)


def _mark(before: Array, after: Array) -> Array:
    passed = after - after % LANDMARK_RUNS
    return _only(passed > np.maximum(before, 0), passed)


def _previous(values: Array, first: int = 0) -> Array:
    return np.concatenate(([first], values[:-1]))


def _since(starts: Array, values: Array) -> Array:
    """Add up values that are never negative, beginning again wherever `starts` is set."""
    sums = values.cumsum()
    return np.asarray(sums - np.maximum.accumulate(np.where(starts, sums - values, 0)))


def _allowance(match: Match, innings: Innings) -> int | None:
    """Return the balls that the side may face, where they are limited."""
    overs = 1 if innings.super_over else innings.target_overs or match.overs
    if overs is None:
        return None
    return int(overs) * match.balls_per_over + round(overs % 1 * 10)


def _team_state(match: Match, innings: Innings, balls: Columns, lead: int) -> State:
    """`lead` is the side's before this innings."""
    over, total, is_wicket = balls["over"], balls["total"], balls["is_wicket"]
    count = np.arange(1, len(over) + 1)
    score = innings.penalty_before + total.cumsum()
    fallen, legal = balls["wickets"].cumsum(), balls["legal"].cumsum()
    fours, sixes = balls["fours"].cumsum(), balls["sixes"].cumsum()
    mark = _mark(score - total, score)

    target = innings.target or (1 - lead if innings.number == 4 and not innings.super_over else 0)
    need = _only(bool(target), target - score)
    margin = np.where(need <= 0, 10 - fallen, need - 1) if target else -lead - score
    allowance = _allowance(match, innings)
    left = _only(allowance is not None, (allowance or 0) - legal)

    ends_innings = count == len(over)
    ends_over = np.append(over[1:] != over[:-1], True)
    is_final = not any(later.deliveries for later in match.innings[innings.number :])
    return {
        "score": score,
        "score_before": score - total,
        "fallen": fallen,
        "fallen_before": fallen - balls["wickets"],
        "in_hand": 10 - fallen,
        "team_mark": mark,
        "team_past": _mark(score - total - 1, score - 1),
        "team_boundaries": _only(balls["boundaries"], np.where(balls["sixes"], sixes, fours)),
        "team_hits": _only(balls["boundaries"], fours + sixes),
        "lead": abs(lead + score),
        "margin": _only(ends_innings & is_final, margin),
        "over": over + 1,
        "ball": balls["ball"],
        "overs_done": _only(ends_over, over + 1),
        "overs_decimal": DECIMAL + 10 * over + balls["ball"],
        "overs_from_end": over[-1] - over + 1,
        "innings_balls": legal,
        "ball_runs": total,
        "target": target or _only(ends_innings, lead + score + 1),
        "need": need,
        "need_before": _only(bool(target), need + total),
        "balls_left": left,
        "balls_left_before": _only(allowance is not None, left + balls["legal"]),
        "overs_left": _only(left % match.balls_per_over == 0, left // match.balls_per_over),
        "is_wicket": is_wicket,
        "is_four": balls["fours"],
        "is_six": balls["sixes"],
        "is_dot": balls["dots"],
        "is_extra": balls["extras"] > 0,
        "is_review": balls["is_review"],
        "is_team_landmark": mark > 0,
        "is_winner": innings.team == match.winner,
        "opens_innings": count == 1,
        "ends_over": ends_over,
        "ends_powerplay": ends_over & np.isin(over, [p.last_over for p in innings.powerplays]),
        "ends_innings": ends_innings,
        "ends_match": ends_innings & is_final,
        "declares": ends_innings & innings.declared,
        "precedes_wicket": np.append(is_wicket[1:], 0),
        "follows_wicket": _previous(is_wicket),
        "levels_scores": (need == 1) & (total > 0),
        "innings": innings.number,
        "side": innings.team == match.teams[1],
        "is_chase": bool(target),
        "is_super_over": innings.super_over,
        "day": balls["day"],
        "session": balls["session"],
        "progress": 100 * count // len(over),
    }


def _at_crease(d: Delivery) -> tuple[str, str, str]:
    """Return the striker, the batter whom the ball is about, and that batter's partner."""
    batter = d.wickets[0].player if d.wickets else d.batter
    return d.batter, batter, d.batter if batter == d.non_striker else d.non_striker


def _batting_state(innings: Innings, balls: Columns, squad: Squad) -> State:
    names = list(chain.from_iterable(map(_at_crease, innings.deliveries)))
    order = {name: place for place, name in enumerate(dict.fromkeys(names))}
    striker, batter, partner = np.array([order[name] for name in names]).reshape(-1, 3).T
    numbers = np.array([squad.number(name) for name in order])
    faces = striker == np.arange(len(order))[:, None]

    def so_far(figure: str, whose: Array) -> Array:
        return np.asarray((faces * balls[figure]).cumsum(axis=1)[whose, np.arange(len(whose))])

    runs, fours, sixes = (so_far(figure, striker) for figure in ("runs", "fours", "sixes"))
    mark = _mark(runs - balls["runs"], runs)
    opens_stand = _previous(balls["is_wicket"])
    stand = _since(opens_stand, balls["total"])
    stand_mark = _mark(stand - balls["total"], stand)
    fielders = [
        squad.number(d.wickets[0].fielders[0]) if d.wickets and d.wickets[0].fielders else NOBODY
        for d in innings.deliveries
    ]
    return {
        "batter_runs": so_far("runs", batter),
        "batter_runs_before": runs - balls["runs"],
        "batter_balls": so_far("faced", batter),
        "batter_mark": mark,
        "batter_boundaries": _only(balls["boundaries"], np.where(balls["sixes"], sixes, fours)),
        "batter_hits": _only(balls["boundaries"], fours + sixes),
        "batting_position": batter + 1,
        "partner_runs": so_far("runs", partner),
        "stand_runs": stand,
        "stand_balls": _since(opens_stand, balls["legal"]),
        "stand_mark": stand_mark,
        "is_landmark": mark > 0,
        "is_stand_landmark": stand_mark > 0,
        "is_first_run": (runs > 0) & (runs == balls["runs"]),
        "opens_batting": so_far("faced", striker) == balls["faced"],
        "batter": numbers[batter],
        "partner": numbers[partner],
        "fielder": np.array(fielders),
    }


def _bowling_state(match: Match, innings: Innings, balls: Columns, squad: Squad) -> State:
    """Work with the balls sorted by bowler, and return them to the order of play."""
    bowlers = np.array([squad.number(d.bowler) for d in innings.deliveries])
    order = bowlers.argsort(kind="stable")
    bowler, per_over = bowlers[order], match.balls_per_over
    over, legal, taken, conceded = (balls[n][order] for n in ("over", "legal", "taken", "conceded"))
    comes_on, gap = bowler != _previous(bowler, ABSENT), over - _previous(over)
    opens_over, opens_spell = comes_on | (gap != 0), comes_on | (gap > SPELL_GAP_OVERS)
    overs, bowled = _since(comes_on, opens_over), _since(comes_on, legal)
    spell_balls = _since(opens_spell, legal | opens_spell)
    streak = _since(comes_on | (taken == 0), taken)  # wickets off successive balls
    state = {
        "bowler_wickets": _since(comes_on, taken),
        "bowler_runs": _since(comes_on, conceded),
        "bowler_overs": overs,
        "bowler_balls": bowled,
        "bowler_decimal": DECIMAL + 10 * (bowled // per_over) + bowled % per_over,
        "bowler_overs_from_end": np.bincount(bowler, opens_over)[bowler] - overs + 1,
        "spell_balls": spell_balls,
        "is_hat_trick_ball": (_previous(streak) >= 2) & ~comes_on,
        "opens_spell": opens_spell,
        "in_opening_over": spell_balls <= per_over,
        "bowler": bowler,
    }
    in_play = order.argsort()
    return {name: values[in_play] for name, values in state.items()}
