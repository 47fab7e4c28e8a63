"""Checks the offside rule on the offsides for which positions exist."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from linkd.football.commentary.formats import clock_text
from linkd.football.readers.text import read_json
from linkd.football.rules.offside import margins, offside_events, offside_line
from linkd.football.rules.play import follow
from linkd.football.study.examples import FREEZE_FRAMES, SIMULATED, DataFolder
from linkd.football.study.method import Result, Row

# StatsBomb's pitch is 120 by 80 from a corner, whatever its real size.
_CENTRE, _METRES = np.array([60, 40]), np.array([105 / 120, 68 / 80])
_EXEMPT = ("Corner", "Throw-in", "Goal Kick")


def offside_study(data: DataFolder) -> Iterator[Result]:
    events, frames = (
        read_json(data / f"{FREEZE_FRAMES}/*_{part}.json*") for part in ("event", "360")
    )
    people = {frame["event_uuid"]: frame["freeze_frame"] for frame in frames}
    rows, completed = list(_simulated(data)), []
    for event in events:
        if "pass" not in event or event["id"] not in people:
            continue
        margin = _margin(event, people[event["id"]])
        outcome = event["pass"].get("outcome", {}).get("name")
        if outcome == "Pass Offside":
            exempt = event["pass"].get("type", {}).get("name") in _EXEMPT
            name = f"{FREEZE_FRAMES} {event['minute']}:{event['second']:02}"
            rows.append(_row(name, margin, "exempt restart" if exempt else "no target in view"))
        elif outcome is None:
            completed.append(margin > 0)
    yield Result(
        "Offsides that were given",
        f"Of {len(completed)} completed passes in {FREEZE_FRAMES}, the rule puts the receiver of "
        f"{sum(completed)} offside.",
        rows,
    )


def _row(name: str, margin: float, why_not: str = "") -> Row:
    finding = f"{abs(margin):.1f} m {'offside' if margin > 0 else 'onside'}"
    return Row(name, {"rule": finding if np.isfinite(margin) else why_not})


def _simulated(data: DataFolder) -> Iterator[Row]:
    tracking = data.tracking(SIMULATED)
    kicks = follow(tracking).kicks
    for event in offside_events(tracking, kicks):
        kick = next(kick for kick in kicks if kick.frame == event.start)
        name = f"{SIMULATED} {clock_text(tracking, event.frame)}"
        yield _row(name, float(margins(tracking, kick).max()))


def _margin(event: dict[str, Any], people: list[dict[str, Any]]) -> float:
    """Freeze frames have no names, so the target is the team-mate nearest the pass's end."""

    def metres(points: list[list[float]]) -> Any:
        return (np.reshape(points, (-1, 2)) - _CENTRE) * _METRES

    mates = metres([p["location"] for p in people if p["teammate"] and not p["actor"]])
    opponents = [person for person in people if not person["teammate"]]
    ball, end = metres([event["location"], event["pass"]["end_location"]])
    distances = np.hypot(*(mates - end).T)
    if event["pass"].get("type", {}).get("name") in _EXEMPT or not len(mates):
        return -np.inf
    keeper_seen = any(person["keeper"] for person in opponents)
    defenders = metres([person["location"] for person in opponents])
    return float(
        mates[distances.argmin(), 0] - offside_line(defenders, ball[0], keeper_seen=keeper_seen)
    )
