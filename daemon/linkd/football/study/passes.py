"""Scores the passes that the rules find against independent records of them."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

from linkd.football.readers.databallpy import read_rows
from linkd.football.readers.table import read_table
from linkd.football.rules.kicks import Kick, is_attempt, receiver
from linkd.football.rules.play import follow
from linkd.football.study.examples import OPTICAL, SIMULATED, DataFolder
from linkd.football.study.method import Result, Row
from linkd.football.tracking import NOBODY, Tracking

# Opta's times are keyed in by people watching; the simulator's are exact.
_OPTA_SLACK_S = 2.0
_ROBOCUP_SLACK_S = 0.5
_RECEIVED_WITHIN_S = 4.0

Pass = tuple[float, tuple[int, int | None]]  # seconds, and the passer's team and number
Agreement = dict[str, float | str]


def pass_study(data: DataFolder) -> Iterator[Result]:
    yield Result(
        "Passes found from positions alone",
        f"A pass counts if the passer is right, and the time within {_OPTA_SLACK_S} s of Opta's or "
        f"{_ROBOCUP_SLACK_S} s of the simulator's.",
        [
            Row(OPTICAL, _against_opta(data / OPTICAL, data.tracking(OPTICAL))),
            Row(
                SIMULATED, _against_robocup(data / f"{SIMULATED}/*.csv*", data.tracking(SIMULATED))
            ),
        ],
    )


def _against_opta(folder: Path, tracking: Tracking) -> Agreement:
    """Compare all attempted passes. The two clocks are aligned at the kick-off, and only there."""
    shirts = {
        row["id"]: (team, row["shirt_num"])
        for team, side in enumerate(("home", "away"))
        for row in read_rows(folder / f"{side}_players.parquet")
    }
    events = [e for e in read_rows(folder / "event_data.parquet") if e["original_event"] == "pass"]
    found = [_pass(tracking, kick) for kick in follow(tracking).kicks if is_attempt(tracking, kick)]
    recorded = [
        ((e["datetime"] - events[0]["datetime"]).total_seconds(), shirts[e["player_id"]])
        for e in events
    ]
    return _agree([p for p in recorded if p[0] <= tracking.time[-1]], found, _OPTA_SLACK_S)


def _against_robocup(path: Path, tracking: Tracking) -> Agreement:
    """Compare completed passes with kick commands that a team-mate's follows within 4 s."""
    table = read_table(path, texts=["cycle", "team_name", "player_num", "kick"])
    rows = zip(*table.texts.values(), strict=True)
    commands = [
        (int(cycle) / 10, (tracking.teams.index(team), int(number)))
        for cycle, team, number, kick in rows
        if kick
    ]
    recorded: list[Pass] = [
        (seconds, kicker)
        for (seconds, kicker), (later, next_kicker) in pairwise(commands)
        if kicker != next_kicker
        and kicker[0] == next_kicker[0]
        and later - seconds <= _RECEIVED_WITHIN_S
    ]
    kicks = [kick for kick in follow(tracking).kicks if receiver(tracking, kick) != NOBODY]
    return _agree(recorded, [_pass(tracking, kick) for kick in kicks], _ROBOCUP_SLACK_S)


def _pass(tracking: Tracking, kick: Kick) -> Pass:
    return float(tracking.clock[kick.frame]), (kick.team, tracking.players[kick.player].number)


def _agree(recorded: list[Pass], found: list[Pass], slack_s: float) -> Agreement:
    """Pair each recorded pass with the nearest unpaired one by the same player."""
    unpaired = list(found)
    for seconds, passer in recorded:
        gaps = [abs(at - seconds) if who == passer else np.inf for at, who in unpaired]
        if gaps and min(gaps) <= slack_s:
            del unpaired[gaps.index(min(gaps))]
    paired = len(found) - len(unpaired)
    return {
        "recorded": len(recorded),
        "found": len(found),
        "precision": paired / len(found),
        "recall": paired / len(recorded),
        "F1": 2 * paired / (len(found) + len(recorded)),
    }
