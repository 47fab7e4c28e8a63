"""The one form that all tracking data takes.

Positions are metres from the centre spot, and the home team attacks towards +x in every period.
Multiplying by `direction(team)` turns the pitch so that this team attacks towards +x, with its
left wing at +y. Whatever was not seen is NaN.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

HOME, AWAY = 0, 1
NOBODY = -1

# Frames further apart than this are not one movement.
GAP_S = 0.5
# Long enough to smooth a tracker's jitter, short enough to follow a turn.
_STRIDE_S = 0.5
_STANDING_M_S = 0.3


def direction(team: int) -> int:
    return 1 if team == HOME else -1


def length(vectors: Floats) -> Floats:
    """Return the lengths on the ground of vectors that lie along the last axis."""
    lengths: Floats = np.hypot(vectors[..., 0], vectors[..., 1])
    return lengths


def mean_seen(values: Floats, axis: int) -> Floats:
    """Return the mean of what was seen, and NaN, without a warning, where nothing was."""
    count = np.isfinite(values).sum(axis)
    means: Floats = np.nansum(values, axis) / np.where(count, count, np.nan)
    return means


@dataclass(frozen=True, slots=True)
class Pitch:
    length: float = 105.0
    width: float = 68.0
    goal_width: float = 7.32

    def from_goal(self, point: Floats) -> float:
        """Return the distance to the middle of the goal at +x."""
        return float(np.hypot(self.length / 2 - point[0], point[1]))

    def in_box(self, point: Floats) -> bool:
        """Tell whether a point is in the penalty area at +x."""
        return bool(point[0] >= self.length / 2 - 16.5 and abs(point[1]) <= 20.16)


@dataclass(frozen=True, slots=True)
class Player:
    team: int
    number: int | None = None
    name: str = ""
    # False for a place that holds, in turn, players whom the tracker could not tell apart.
    identified: bool = True


@dataclass(frozen=True, slots=True)
class Touch:
    """A player acting on the ball at `frame`, which is evident from the frame `known`."""

    frame: int
    known: int
    player: int


@dataclass(frozen=True, eq=False)
class Tracking:
    teams: tuple[str, str]
    players: tuple[Player, ...]
    period: Ints  # by frame, from 1
    clock: Floats  # by frame: the match clock in seconds, which goes back at half-time
    ball: Floats  # frame, (x, y, height)
    positions: Floats  # frame, player, (x, y)
    pitch: Pitch = field(default_factory=Pitch)
    half_s: float = 2700.0
    # The rest is given by some sources only.
    angles: Floats | None = None  # frame, player: radians anticlockwise from +x
    officials: Floats | None = None  # frame, official, (x, y)
    dead: Bools | None = None  # by frame: the ball is out of play
    touches: tuple[Touch, ...] = ()
    flags: tuple[int, ...] | None = None  # the frames at which offside was signalled

    def __len__(self) -> int:
        return len(self.clock)

    @cached_property
    def time(self) -> Floats:
        """Seconds of play, by frame: the first period's clock, running on through the others."""
        time = self.clock.astype(float)
        for start in self.period_starts[1:]:
            time[start:] += time[start - 1] + 2 * GAP_S - time[start]
        return time

    @cached_property
    def period_starts(self) -> list[int]:
        return [int(frame) for frame in np.flatnonzero(np.diff(self.period, prepend=0))]

    @cached_property
    def whistle_due(self) -> Floats:
        """By frame: the clock at which the period's added time starts."""
        halves = np.where(self.period <= 2, self.period, 2 + (self.period - 2) / 3)
        return np.round(self.half_s * halves)

    @cached_property
    def team_of(self) -> Ints:
        return np.array([player.team for player in self.players], dtype=int)

    @cached_property
    def ball_distance(self) -> Floats:
        """By frame and player; infinite where either was not seen."""
        return np.nan_to_num(length(self.positions - self.ball[:, None, :2]), nan=np.inf)

    @cached_property
    def velocities(self) -> Floats:
        return self.velocity(self.positions, _STRIDE_S)

    def facing(self, frame: int) -> Floats:
        """Return the players' facing angles: as recorded, or else the direction of movement."""
        velocity = self.velocities[frame]
        heading = np.arctan2(velocity[:, 1], velocity[:, 0])
        heading = np.where(length(velocity) > _STANDING_M_S, heading, np.nan)
        if self.angles is None:
            return heading
        return np.where(np.isnan(self.angles[frame]), heading, self.angles[frame])

    def squad(self, team: int) -> Ints:
        return np.flatnonzero(self.team_of == team)

    def view(self, frame: int, team: int) -> Floats:
        """Return everyone's position with `team` attacking towards +x."""
        positions: Floats = self.positions[frame]
        return positions * direction(team)

    def ball_view(self, frame: int, team: int) -> Floats:
        return self.ball[frame, :2] * direction(team)

    def after(self, frame: int, seconds: float) -> int:
        """Return the first frame at least that much later, or len(self). Seconds may be < 0."""
        return int(np.searchsorted(self.time, self.time[frame] + seconds - 1e-3))

    def between(self, first: int, last: int) -> float:
        return float(self.time[last] - self.time[first])

    def earlier(self, seconds: float) -> Ints:
        """Return, for every frame, the last one that is about that much earlier, or frame 0."""
        frames = np.searchsorted(self.time, self.time - 0.75 * seconds, side="right") - 1
        return np.maximum(frames, 0)

    def velocity(self, track: Floats, seconds: float) -> Floats:
        """Return the velocity over the seconds that lead up to each frame, NaN across a gap."""
        before = self.earlier(seconds)
        elapsed = self.time - self.time[before]
        elapsed[(elapsed <= 0) | (elapsed > seconds + GAP_S)] = np.nan
        shape = (len(self),) + (1,) * (track.ndim - 1)
        velocity: Floats = (track - track[before]) / elapsed.reshape(shape).astype(track.dtype)
        return velocity
