"""Who a kick is meant for once the ball has been in flight for a moment."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from lightgbm import Booster
from scipy.special import expit

from linkd.football.learned.receiver import position_features, rank, scenes_at, scores, split
from linkd.football.tracking import NOBODY, Floats, Ints, Tracking, direction, length

# The feature that is the angle between the flight and the team-mate.
ANGLE = 7

# A rolling ball loses its speed over about this time.
_ROLL_S = 3.0
_LOOK_AHEAD_S = np.linspace(0.0, 3.0, 16)
_RUNNING_M_S = 4.0


@dataclass(frozen=True, slots=True)
class Flight:
    """`player` kicked at `frame`, and the ball has been watched until `seen`."""

    player: int
    frame: int
    seen: int


@dataclass(frozen=True, slots=True)
class Aim:
    """The likeliest receiver, or NOBODY when no team-mate is in view."""

    player: int
    probability: float


def ball_velocity(tracking: Tracking, flight: Flight) -> Floats:
    """Return the ball's velocity late in the flight, as the kicker's team sees the pitch."""
    middle = (flight.frame + flight.seen) // 2
    if np.isnan(tracking.ball[middle, 0]):
        middle = flight.frame
    moved: Floats = tracking.ball[flight.seen, :2] - tracking.ball[middle, :2]
    turn = direction(int(tracking.team_of[flight.player]))
    return moved * turn / max(tracking.between(middle, flight.seen), 0.01)


def flight_features(
    tracking: Tracking, flights: Sequence[Flight], by_position: Booster
) -> tuple[Floats, Ints]:
    """Return features by kick, team-mate and feature, and who each team-mate is."""
    scenes, who = scenes_at(tracking, [(flight.seen, flight.player) for flight in flights])
    seen = np.array([flight.seen for flight in flights], dtype=int)
    turn = np.array([direction(tracking.team_of[f.player]) for f in flights]).reshape(-1, 1, 1)
    ball = tracking.ball[seen, None, :2] * turn
    velocity = np.array([ball_velocity(tracking, f) for f in flights]).reshape(-1, 1, 2)
    speed = length(velocity) + 1e-6
    heading = velocity / speed[..., None]
    runs = np.nan_to_num(tracking.velocities[seen[:, None], who]) * turn

    offset = scenes.mates - ball
    reach = length(offset)
    along, across = split(offset, heading)
    angle = np.arctan2(np.abs(across), along)
    led_along, led_across = split(offset + runs * (reach / speed).clip(0, 2)[..., None], heading)
    led_angle = np.arctan2(np.abs(led_across), led_along)

    # How near each comes to the rolling ball, running on as he is or making for it.
    ahead = _LOOK_AHEAD_S[:, None, None, None]
    rolled = velocity * _ROLL_S * (1 - np.exp(-ahead / _ROLL_S))
    miss = length(offset + runs * ahead.clip(0, 1.5) - rolled).min(axis=0)
    shortfall = length(offset + runs * ahead.clip(0, 0.7) - rolled) - _RUNNING_M_S * ahead[..., 0]
    wait = np.where(np.isnan(reach), np.nan, (np.minimum.accumulate(shortfall) > 1).sum(axis=0))

    prior = scores(by_position, position_features(scenes))
    prior[np.isinf(prior)] = np.nan
    columns = [reach, along, np.abs(across), speed, tracking.ball[seen, None, 2]]
    run_along, run_across = split(runs, heading)
    columns += [run_along, run_across * np.sign(across)]
    for measure in (angle, led_angle, miss, wait, -prior):
        columns += [measure, rank(measure), measure - _best_other(measure)]
    features = np.stack(np.broadcast_arrays(*columns), axis=-1).astype(np.float32)
    return features, who


def _best_other(values: Floats) -> Floats:
    best, second = np.sort(values, axis=1)[:, :2, None].transpose(1, 0, 2)
    other: Floats = np.where(values == best, second, best)
    return other


def aims(by_flight: Booster, features: Floats, who: Ints) -> list[Aim]:
    """Each team-mate is judged apart, as in the paper, so a kick may be meant for none."""
    raw = scores(by_flight, features)
    return [
        Aim(int(players[row.argmax()]), float(expit(row.max())))
        if np.isfinite(row).any()
        else Aim(NOBODY, 0.0)
        for row, players in zip(raw, who, strict=True)
    ]
