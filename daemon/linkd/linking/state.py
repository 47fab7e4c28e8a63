"""The state of the match at each ball: every number that a report might quote about it."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from linkd.cricket.match import Delivery, Innings, Match
from linkd.linking.arrays import Array
from linkd.linking.numbers import DECIMAL
from linkd.linking.squad import NOBODY, Squad

ABSENT = -1
LANDMARK_RUNS = 50

# What a number in the text can stand for. "Batter" is the player out, or else the striker.
STATE_SLOTS = (
    *("score", "fallen", "score_before", "fallen_before", "team_mark", "lead", "margin"),
    *("over", "ball", "overs_done", "overs_decimal", "innings_balls", "overs_from_end"),
    *("target", "need", "need_before", "balls_left", "balls_left_before", "overs_left", "in_hand"),
    *("batter_runs", "batter_balls", "batter_mark", "batter_boundaries", "batting_position"),
    *("partner_runs", "stand_runs", "stand_balls", "ball_runs"),
    *("bowler_wickets", "bowler_runs", "bowler_overs", "bowler_balls", "team_innings", "day"),
    *("batter_runs_before", "stand_mark", "team_past", "bowler_decimal", "bowler_overs_from_end"),
    *("team_boundaries", "batter_hits", "spell_balls"),
)
# What kind of ball it is.
TAGS = (
    *("is_wicket", "is_four", "is_six", "is_dot", "is_extra", "is_review", "is_landmark"),
    *("is_team_landmark", "ends_over", "ends_innings", "ends_match", "opens_innings"),
    *("opens_batting", "opens_spell", "precedes_wicket", "follows_wicket", "levels_scores"),
    *("ends_powerplay", "declares", "is_hat_trick_ball", "is_stand_landmark", "is_first_run"),
    *("in_opening_over", "is_winner"),
)
PLAYERS = ("batter", "partner", "bowler", "fielder")
STATE = (*STATE_SLOTS, *TAGS, *PLAYERS, "innings", "side", "is_chase", "is_super_over", "progress")


def ball_states(match: Match, squad: Squad) -> Array:
    """Return one row for each name in STATE, with a column for each ball."""
    rows: list[tuple[int, ...]] = []
    totals, turns = Counter[str](), Counter[str]()
    for innings in match.innings:
        turns[innings.team] += 1
        lead = 2 * totals[innings.team] - totals.total()
        rows += _innings_states(match, innings, squad, lead, turns[innings.team])
        totals[innings.team] += innings.runs
    table = np.array(rows, np.int64).reshape(-1, len(STATE))
    return np.ascontiguousarray(table.clip(ABSENT, np.iinfo(np.int16).max).astype(np.int16).T)


def _mark(before: int, after: int) -> int:
    passed = after - after % LANDMARK_RUNS
    return passed if passed > before else ABSENT


def _allowance(match: Match, innings: Innings) -> int | None:
    """Return the balls that the side may face, where they are limited."""
    overs = 1 if innings.super_over else innings.target_overs or match.overs
    if overs is None:
        return None
    return int(overs) * match.balls_per_over + round(overs % 1 * 10)


def _innings_states(
    match: Match, innings: Innings, squad: Squad, lead: int, turn: int
) -> Iterator[tuple[int, ...]]:
    deliveries, per_over = innings.deliveries, match.balls_per_over
    target = innings.target or (1 - lead if innings.number == 4 and not innings.super_over else 0)
    allowance = _allowance(match, innings)
    is_final = not any(later.deliveries for later in match.innings[innings.number :])
    score, fallen, legal, stand_runs, stand_balls = innings.penalty_before, 0, 0, 0, 0
    runs, faced, wickets, conceded, overs, bowled = (Counter[str]() for _ in range(6))
    spell, streak, hits = Counter[str](), Counter[str](), Counter[tuple[str, int]]()
    quota = Counter(bowler for bowler, _ in {(d.bowler, d.over) for d in deliveries})
    powerplay_ends = {powerplay.last_over for powerplay in innings.powerplays}
    boundaries = 0
    order: dict[str, int] = {}
    last_over: dict[str, int] = {}
    previous: Delivery | None = None

    for n, d in enumerate(deliveries):
        following = deliveries[n + 1] if n + 1 < len(deliveries) else None
        total, is_legal, out = d.total, d.is_legal, len(d.dismissals) if d.wickets else 0
        opens_batting = d.batter not in faced
        opens_spell = d.over - last_over.get(d.bowler, -9) > 3
        if previous and previous.wickets:
            stand_runs = stand_balls = 0
        order.setdefault(d.batter, len(order) + 1)
        order.setdefault(d.non_striker, len(order) + 1)
        score, fallen, legal = score + total, fallen + out, legal + is_legal
        stand_runs, stand_balls = stand_runs + total, stand_balls + is_legal
        runs[d.batter] += d.runs
        faced[d.batter] += not d.wides
        hits[d.batter, d.runs] += 1
        boundaries += d.boundary
        strikes = bool(out) and d.is_bowlers_wicket
        wickets[d.bowler] += strikes
        on_hat_trick = streak[d.bowler] >= 2
        streak[d.bowler] = streak[d.bowler] + 1 if strikes else 0
        spell[d.bowler] = 1 if opens_spell else spell[d.bowler] + is_legal
        conceded[d.bowler] += d.conceded
        bowled[d.bowler] += is_legal
        overs[d.bowler] += last_over.get(d.bowler) != d.over
        last_over[d.bowler] = d.over

        batter = d.wickets[0].player if d.wickets else d.batter
        partner = d.batter if batter == d.non_striker else d.non_striker
        fielders = d.wickets[0].fielders if d.wickets else ()
        ends_over = following is None or following.over != d.over
        ends_match = following is None and is_final
        batter_mark = _mark(runs[d.batter] - d.runs, runs[d.batter])
        team_mark, stand_mark = _mark(score - total, score), _mark(stand_runs - total, stand_runs)
        left = ABSENT if allowance is None else allowance - legal
        need = target - score if target else ABSENT
        margin = 10 - fallen if target and need <= 0 else need - 1 if target else -lead - score
        yield (
            *(score, fallen, score - total, fallen - out, team_mark, abs(lead + score)),
            margin if ends_match else ABSENT,
            *(d.over + 1, d.ball, d.over + 1 if ends_over else ABSENT),
            *(DECIMAL + 10 * d.over + d.ball, legal, deliveries[-1].over - d.over + 1),
            target or (lead + score + 1 if following is None else ABSENT),
            *(need, need + total if target else ABSENT, left),
            ABSENT if allowance is None else left + is_legal,
            left // per_over if left % per_over == 0 else ABSENT,
            *(10 - fallen, runs[batter], faced[batter], batter_mark),
            *(hits[d.batter, d.runs] if d.boundary else ABSENT, order.get(batter, ABSENT)),
            *(runs[partner], stand_runs, stand_balls, total),
            *(wickets[d.bowler], conceded[d.bowler], overs[d.bowler], bowled[d.bowler]),
            *(turn, d.day or ABSENT),
            *(runs[d.batter] - d.runs, stand_mark, _mark(score - total - 1, score - 1)),
            DECIMAL + 10 * (bowled[d.bowler] // per_over) + bowled[d.bowler] % per_over,
            quota[d.bowler] - overs[d.bowler] + 1,
            boundaries if d.boundary else ABSENT,
            hits[d.batter, 4] + hits[d.batter, 6] if d.boundary else ABSENT,
            spell[d.bowler],
            *(bool(d.wickets), d.is_four, d.is_six, not total, total > d.runs, bool(d.review)),
            *(batter_mark > 0, team_mark > 0, ends_over, following is None, ends_match, n == 0),
            *(opens_batting, opens_spell, bool(following and following.wickets)),
            *(bool(previous and previous.wickets), need == 1 and total > 0),
            *(ends_over and d.over in powerplay_ends, following is None and innings.declared),
            *(on_hat_trick, stand_mark > 0, d.runs > 0 and runs[d.batter] == d.runs),
            *(spell[d.bowler] <= per_over, innings.team == match.winner),
            *(squad.number(batter), squad.number(partner), squad.number(d.bowler)),
            squad.number(fielders[0]) if fielders else NOBODY,
            *(innings.number, innings.team == match.teams[1], bool(target), innings.super_over),
            100 * (n + 1) // len(deliveries),
        )
        previous = d
