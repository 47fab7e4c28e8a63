"""Who a kick is meant for, judged from the positions at the kick alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from lightgbm import Booster

from linkd.football.tracking import Bools, Floats, Ints, Tracking, length, mean_seen

_FAR_M = 99.0  # stands for nobody being in the way
_PLACES = 11


@dataclass(frozen=True, slots=True)
class Scenes:
    """Positions at a number of kicks, each with the kicker's team attacking towards +x."""

    kicker: Floats  # kick, (x, y)
    mates: Floats  # kick, team-mate, (x, y); NaN for an empty place
    opponents: Floats

    def __getitem__(self, kicks: slice | Bools) -> "Scenes":
        return Scenes(self.kicker[kicks], self.mates[kicks], self.opponents[kicks])


def scenes_at(tracking: Tracking, kicks: Sequence[tuple[int, int]]) -> tuple[Scenes, Ints]:
    """Return the scenes at (frame, kicker) pairs, and who is in each team-mate's place."""
    kicker = np.full((len(kicks), 2), np.nan)
    sides = np.full((2, len(kicks), _PLACES, 2), np.nan)
    who = np.zeros((2, len(kicks), _PLACES), dtype=int)
    for row, (frame, player) in enumerate(kicks):
        team = int(tracking.team_of[player])
        view = tracking.view(frame, team)
        seen = np.isfinite(view[:, 0])
        kicker[row] = view[player] if seen[player] else tracking.ball_view(frame, team)
        seen[player] = False
        for side, members in enumerate((tracking.team_of == team, tracking.team_of != team)):
            players = np.flatnonzero(seen & members)[:_PLACES]
            sides[side, row, : len(players)] = view[players]
            who[side, row, : len(players)] = players
    return Scenes(kicker, sides[0], sides[1]), who[0]


def position_features(scenes: Scenes) -> Floats:
    """Describe each team-mate as a target. The axes are kick, team-mate and feature."""
    # Left and right are alike, so every kick is mirrored into the left half of the pitch.
    mirror = np.ones_like(scenes.kicker)[:, None]
    mirror[scenes.kicker[:, 1] < 0, :, 1] = -1
    kicker = scenes.kicker[:, None] * mirror
    mates, opponents = scenes.mates * mirror, scenes.opponents * mirror
    path = mates - kicker
    reach = length(path) + 1e-6
    heading = path / reach[..., None]
    own_centre, their_centre = mean_seen(mates, 1)[:, None], mean_seen(opponents, 1)[:, None]
    line = -_smallest(-opponents[..., 0], 2)[:, 1:]
    goal = np.array([52.5, 0.0])

    columns = [reach, rank(reach), reach / _smallest(reach, 1), mates[..., 0] - line]
    for point in (path, heading, kicker, mates, mates - own_centre, mates - their_centre):
        columns += [point[..., 0], point[..., 1]]
    for point in (kicker - own_centre, kicker - their_centre):
        columns += [point[..., 0], point[..., 1], (heading * point).sum(-1)]
    columns += [
        rank(mates[..., 0]),
        rank(mates[..., 1]),
        (mates[..., 0] < kicker[..., 0]).sum(1, keepdims=True),
        (mates[..., 1] > kicker[..., 1]).sum(1, keepdims=True),
        np.abs(path[..., 1]),
        np.abs(mates[..., 1]),
        length(mates - goal) - length(kicker - goal),
        length(kicker - goal),
    ]
    others = np.where(np.eye(mates.shape[1], dtype=bool)[..., None], np.nan, mates[:, None])
    for crowd in (opponents[:, None], others):
        columns += _crowd_features(crowd - kicker[:, None], heading, reach)
    return np.stack(np.broadcast_arrays(*columns), axis=-1).astype(np.float32)


def _crowd_features(crowd: Floats, heading: Floats, reach: Floats) -> list[Floats]:
    """Say how a group stands round the kicker, the path and the target.

    `crowd` is relative to the kicker. Below, the axes are kick, target and member of the crowd.
    """
    along, across = split(crowd, heading[:, :, None])
    far = reach[..., None]
    to_kicker, to_target = np.hypot(along, across), np.hypot(along - far, across)
    angle = np.arctan2(np.abs(across), along)
    to_path = np.hypot(along - np.clip(along, 0, far), across)
    lane = _smallest(np.where(to_kicker < far, angle, np.pi), 2)
    space = _smallest(to_target, 3)
    columns = [
        *np.moveaxis(lane, -1, 0),
        *np.moveaxis(space, -1, 0),
        rank(lane[..., 0]),
        rank(space[..., 0]),
        space[..., 0] / reach,
        _smallest(angle, 1)[..., 0],
        _smallest(np.where((along > 0) & (along < far), to_path, _FAR_M), 1)[..., 0],
        _smallest(to_path - 0.25 * np.clip(along, 0, far), 1)[..., 0],
        _smallest((to_kicker + to_target) / far, 1)[..., 0],
        np.nansum(np.exp(-to_target / 6), -1),
        np.nansum(np.exp(-((angle / 0.35) ** 2)) * (to_kicker < far), -1),
        np.nansum(np.cos(angle) * np.exp(-to_kicker / 5), -1),
        np.nansum(np.cos(angle) * np.exp(-to_kicker / 15), -1),
    ]
    # Whoever presses the kicker hints at the way he is facing, which the positions lack.
    for nearest in np.moveaxis(np.argsort(to_kicker, -1)[..., :2, None], -2, 0):
        columns += [np.take_along_axis(of, nearest, -1)[..., 0] for of in (to_kicker, angle)]
    presser, marker = (np.argsort(to, -1)[..., :1] for to in (to_kicker, to_target))
    target = heading * reach[..., None]
    for axis in (0, 1):
        spread = np.broadcast_to(crowd[..., axis], along.shape)
        columns.append(np.take_along_axis(spread, presser, -1)[..., 0])
        columns.append(np.take_along_axis(spread, marker, -1)[..., 0] - target[..., axis])
    columns.append(np.take_along_axis(along - far, marker, -1)[..., 0])
    return columns


def split(vectors: Floats, heading: Floats) -> tuple[Floats, Floats]:
    """Return the parts of vectors along a unit heading and across it."""
    x, y, dx, dy = vectors[..., 0], vectors[..., 1], heading[..., 0], heading[..., 1]
    return x * dx + y * dy, y * dx - x * dy


def _smallest(values: Floats, count: int) -> Floats:
    return np.sort(values, axis=-1)[..., :count]


def rank(values: Floats) -> Floats:
    """Return how many of a kick's team-mates have a smaller value."""
    ranks: Floats = (values[:, None, :] < values[:, :, None]).sum(-1).astype(float)
    return ranks


def scores(model: Booster, features: Floats) -> Floats:
    """Return each team-mate's raw score, and -inf for an empty place."""
    present = np.isfinite(features[..., 0])
    raw = np.full(present.shape, -np.inf)
    if present.any():
        raw[present] = model.predict(features[present], raw_score=True, num_threads=1)
    return raw
