"""The paper's trace format as a Tracking.

A trace's z runs from the left goal to the right, x from the top touchline to the bottom and y to
the sky. Its facing angles are degrees clockwise from z.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from linkd.football.readers.ends import lead
from linkd.football.readers.text import read_lines
from linkd.football.readers.trace_syntax import BALL, BadTrace, Subject, Trace, parse_trace
from linkd.football.tracking import AWAY, HOME, Floats, Ints, Player, Touch, Tracking

# With a goalkeeper in each goal the teams' extents differ by more; in the tunnel, by less.
_AT_THEIR_ENDS_M = 10.0
_FULL_TEAM = 7
_FULL_HALF_S = 2700.0


def read_trace(path: Path) -> Tracking:
    try:
        return from_trace(parse_trace(read_lines(path)))
    except BadTrace as error:
        raise BadTrace(f"{path}: {error}") from error


def from_trace(trace: Trace) -> Tracking:
    samples = {who: np.array(rows).reshape(-1, 5) for who, rows in trace.samples.items()}
    indexes = np.unique(np.concatenate([rows[:, 0] for rows in samples.values()]))
    seconds = indexes.astype(float) * trace.period_s

    def gather(subjects: list[Subject]) -> Floats:
        """Return x, y, height and facing angle, by frame and subject."""
        tracks = np.full((len(indexes), len(subjects), 4), np.nan, dtype=np.float32)
        for place, subject in enumerate(subjects):
            index, x, y, z, degrees = samples.get(subject, np.empty((0, 5))).T
            track = np.stack([z, -x, y, -np.radians(degrees)], axis=1)
            tracks[np.searchsorted(indexes, index), place] = track
        return tracks

    people = sorted(who for who in samples if who.kind == "player")
    tracks = gather(people)
    period = _periods(tracks[..., :2], people)
    clock = seconds.copy()
    first_half_s = seconds[period == 1][-1]
    if period[-1] == 2 and first_half_s >= _FULL_HALF_S:
        clock[period == 2] += _FULL_HALF_S - seconds[period == 2][0]
    tracking = Tracking(
        teams=("Home", "Away"),
        players=tuple(Player(who.team, who.index + 1) for who in people),
        period=period,
        clock=clock,
        ball=gather([BALL])[:, 0, :3],
        positions=tracks[..., :2],
        angles=tracks[..., 3],
        officials=gather(sorted(set(samples) - {BALL, *people}))[..., :2],
    )
    return _with_actions(tracking, trace, people, seconds)


def _periods(positions: Floats, people: list[Subject]) -> Ints:
    """A trace does not mark half-time, so the second half starts when the teams change ends."""
    home, away = ([i for i, who in enumerate(people) if who.team == t] for t in (HOME, AWAY))
    leads = lead(positions, home, away)
    seen = np.isfinite(positions[..., 0])
    full = (seen[:, home].sum(1) >= _FULL_TEAM) & (seen[:, away].sum(1) >= _FULL_TEAM)
    ends = np.sign(leads, where=full & (np.abs(leads) > _AT_THEIR_ENDS_M), out=np.zeros_like(leads))
    changed = ends * ends[np.argmax(ends != 0)] < 0
    return np.where(np.maximum.accumulate(changed), 2, 1)


def _with_actions(
    tracking: Tracking, trace: Trace, people: list[Subject], seconds: Floats
) -> Tracking:
    touches, flags = [], []
    for action in sorted(trace.actions, key=lambda action: action.seconds):
        frame = int(np.searchsorted(seconds, action.seconds - 1e-3))
        if frame == len(seconds):
            break
        if "offside" in action.name:
            flags.append(frame)
        elif action.name.startswith("epersonballaction"):
            if action.subject in people:
                touches.append(Touch(frame, frame, people.index(action.subject)))
            elif action.subject == BALL and np.isfinite(tracking.ball_distance[frame]).any():
                touches.append(Touch(frame, frame, int(tracking.ball_distance[frame].argmin())))
    officiated = flags or any(a.subject.kind not in ("ball", "player") for a in trace.actions)
    return replace(
        tracking, touches=tuple(touches), flags=tuple(sorted(set(flags))) if officiated else None
    )
