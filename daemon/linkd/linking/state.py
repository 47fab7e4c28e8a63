"""The state of the match at each ball: every number that a report might quote about it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter

import numpy as np

from linkd.cricket.match import Delivery, Innings, Match
from linkd.cricket.sets import SPELL_GAP_OVERS
from linkd.linking.arrays import Array
from linkd.linking.numbers import DECIMAL
from linkd.linking.squad import NOBODY, Squad

ABSENT = -1
LANDMARK_RUNS = 50

# What a number in the text can stand for. "Batter" is the player out, or else the striker,
# and a "mark" is a landmark reached by this ball.
STATE_SLOTS = (
    "score", "score_before", "fallen", "fallen_before", "in_hand", "team_mark", "team_past",
    "team_boundaries", "team_innings", "lead", "margin",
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

State = dict[str, int]


def ball_states(match: Match, squad: Squad) -> Array:
    """Return one row for each name in STATE, with a column for each ball."""
    rows, in_order = [], itemgetter(*STATE)
    totals, turns = Counter[str](), Counter[str]()
    for innings in match.innings:
        turns[innings.team] += 1
        lead = 2 * totals[innings.team] - totals.total()
        team = _team_states(match, innings, lead, turns[innings.team])
        batting, bowling = _batting_states(innings, squad), _bowling_states(match, innings, squad)
        rows += [in_order(a | b | c) for a, b, c in zip(team, batting, bowling, strict=True)]
        totals[innings.team] += innings.runs
    table = np.array(rows, np.int64).reshape(-1, len(STATE))
    return np.ascontiguousarray(table.clip(ABSENT, np.iinfo(np.int16).max).astype(np.int16).T)


def _mark(before: int, after: int) -> int:
    passed = after - after % LANDMARK_RUNS
    return passed if passed > max(before, 0) else ABSENT


def _allowance(match: Match, innings: Innings) -> int | None:
    """Return the balls that the side may face, where they are limited."""
    overs = 1 if innings.super_over else innings.target_overs or match.overs
    if overs is None:
        return None
    return int(overs) * match.balls_per_over + round(overs % 1 * 10)


def _team_states(match: Match, innings: Innings, lead: int, turn: int) -> Iterator[State]:
    """`lead` is the side's before this innings, and `turn` counts its innings from 1."""
    deliveries, per_over = innings.deliveries, match.balls_per_over
    target = innings.target or (1 - lead if innings.number == 4 and not innings.super_over else 0)
    allowance = _allowance(match, innings)
    is_final = not any(later.deliveries for later in match.innings[innings.number :])
    powerplay_ends = {powerplay.last_over for powerplay in innings.powerplays}
    score, fallen, legal, boundaries = innings.penalty_before, 0, 0, 0

    for n, d in enumerate(deliveries):
        following = deliveries[n + 1] if n + 1 < len(deliveries) else None
        total, is_legal, out = d.total, d.is_legal, len(d.dismissals) if d.wickets else 0
        score, fallen, legal = score + total, fallen + out, legal + is_legal
        boundaries += d.boundary
        ends_over = following is None or following.over != d.over
        ends_match = following is None and is_final
        mark = _mark(score - total, score)
        left = ABSENT if allowance is None else allowance - legal
        need = target - score if target else ABSENT
        margin = 10 - fallen if target and need <= 0 else need - 1 if target else -lead - score
        yield {
            "score": score,
            "score_before": score - total,
            "fallen": fallen,
            "fallen_before": fallen - out,
            "in_hand": 10 - fallen,
            "team_mark": mark,
            "team_past": _mark(score - total - 1, score - 1),
            "team_boundaries": boundaries if d.boundary else ABSENT,
            "team_innings": turn,
            "lead": abs(lead + score),
            "margin": margin if ends_match else ABSENT,
            "over": d.over + 1,
            "ball": d.ball,
            "overs_done": d.over + 1 if ends_over else ABSENT,
            "overs_decimal": DECIMAL + 10 * d.over + d.ball,
            "overs_from_end": deliveries[-1].over - d.over + 1,
            "innings_balls": legal,
            "ball_runs": total,
            "target": target or (lead + score + 1 if following is None else ABSENT),
            "need": need,
            "need_before": need + total if target else ABSENT,
            "balls_left": left,
            "balls_left_before": ABSENT if allowance is None else left + is_legal,
            "overs_left": left // per_over if left % per_over == 0 else ABSENT,
            "is_wicket": bool(d.wickets),
            "is_four": d.is_four,
            "is_six": d.is_six,
            "is_dot": not total,
            "is_extra": total > d.runs,
            "is_review": bool(d.review),
            "is_team_landmark": mark > 0,
            "is_winner": innings.team == match.winner,
            "opens_innings": n == 0,
            "ends_over": ends_over,
            "ends_powerplay": ends_over and d.over in powerplay_ends,
            "ends_innings": following is None,
            "ends_match": ends_match,
            "declares": following is None and innings.declared,
            "precedes_wicket": bool(following and following.wickets),
            "follows_wicket": n > 0 and bool(deliveries[n - 1].wickets),
            "levels_scores": need == 1 and total > 0,
            "innings": innings.number,
            "side": innings.team == match.teams[1],
            "is_chase": bool(target),
            "is_super_over": innings.super_over,
            "day": d.day,
            "session": d.session,
            "progress": 100 * (n + 1) // len(deliveries),
        }


@dataclass(slots=True)
class _Knock:
    position: int
    runs: int = 0
    balls: int = 0
    fours: int = 0
    sixes: int = 0


def _batting_states(innings: Innings, squad: Squad) -> Iterator[State]:
    knocks: defaultdict[str, _Knock] = defaultdict(lambda: _Knock(len(knocks) + 1))
    stand_runs = stand_balls = 0
    for d in innings.deliveries:
        striker, total = knocks[d.batter], d.total
        opens = not striker.balls
        striker.runs += d.runs
        striker.balls += not d.wides
        striker.fours += d.is_four
        striker.sixes += d.is_six
        stand_runs, stand_balls = stand_runs + total, stand_balls + d.is_legal
        batter = d.wickets[0].player if d.wickets else d.batter
        partner = d.batter if batter == d.non_striker else d.non_striker
        fielders = d.wickets[0].fielders if d.wickets else ()
        mark = _mark(striker.runs - d.runs, striker.runs)
        stand_mark = _mark(stand_runs - total, stand_runs)
        yield {
            "batter_runs": knocks[batter].runs,
            "batter_runs_before": striker.runs - d.runs,
            "batter_balls": knocks[batter].balls,
            "batter_mark": mark,
            "batter_boundaries": (striker.sixes if d.is_six else striker.fours)
            if d.boundary
            else ABSENT,
            "batter_hits": striker.fours + striker.sixes if d.boundary else ABSENT,
            "batting_position": knocks[batter].position,
            "partner_runs": knocks[partner].runs,
            "stand_runs": stand_runs,
            "stand_balls": stand_balls,
            "stand_mark": stand_mark,
            "is_landmark": mark > 0,
            "is_stand_landmark": stand_mark > 0,
            "is_first_run": 0 < d.runs == striker.runs,
            "opens_batting": opens,
            "batter": squad.number(batter),
            "partner": squad.number(partner),
            "fielder": squad.number(fielders[0]) if fielders else NOBODY,
        }
        if d.wickets:
            stand_runs = stand_balls = 0


@dataclass(slots=True)
class _Stint:
    last: Delivery | None = None
    overs: int = 0
    balls: int = 0
    runs: int = 0
    wickets: int = 0
    spell_balls: int = 0
    streak: int = 0  # wickets off successive balls


def _bowling_states(match: Match, innings: Innings, squad: Squad) -> Iterator[State]:
    stints, per_over = defaultdict[str, _Stint](_Stint), match.balls_per_over
    quota = Counter(bowler for bowler, _ in {(d.bowler, d.over) for d in innings.deliveries})
    for d in innings.deliveries:
        stint, strikes = stints[d.bowler], bool(d.wickets) and d.is_bowlers_wicket
        opens = stint.last is None or d.over - stint.last.over > SPELL_GAP_OVERS
        on_hat_trick = stint.streak >= 2
        stint.overs += stint.last is None or d.over != stint.last.over
        stint.balls += d.is_legal
        stint.runs += d.conceded
        stint.wickets += strikes
        stint.spell_balls = 1 if opens else stint.spell_balls + d.is_legal
        stint.streak = stint.streak + 1 if strikes else 0
        stint.last = d
        yield {
            "bowler_wickets": stint.wickets,
            "bowler_runs": stint.runs,
            "bowler_overs": stint.overs,
            "bowler_balls": stint.balls,
            "bowler_decimal": DECIMAL + 10 * (stint.balls // per_over) + stint.balls % per_over,
            "bowler_overs_from_end": quota[d.bowler] - stint.overs + 1,
            "spell_balls": stint.spell_balls,
            "is_hat_trick_ball": on_hat_trick,
            "opens_spell": opens,
            "in_opening_over": stint.spell_balls <= per_over,
            "bowler": squad.number(d.bowler),
        }
