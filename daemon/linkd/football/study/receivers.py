"""The study of the ball's transfer path (the paper's Tables 7 to 9)."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from linkd.football.learned.flight import ANGLE
from linkd.football.learned.models import Models
from linkd.football.learned.receiver import Scenes, position_features, scenes_at, scores, split
from linkd.football.study.examples import BROADCAST, PASSES, DataFolder, flight_examples
from linkd.football.study.fit import fit_flight, fit_position
from linkd.football.study.method import (
    OURS,
    Result,
    Row,
    error_row,
    folds_in_order,
    held_out,
    paper_trials,
)
from linkd.football.study.mlsa18 import read_passes
from linkd.football.study.skillcorner import labelled_passes
from linkd.football.tracking import Bools, Floats, Ints, Tracking, direction, length

_PAPER_SETS = ("1,2,3,4,5,6,7,8", "1,2,3,6,7,8", "1,2,3,4", "1,2,3,6", "3,4,5,6,7,8", "5,6,7,8")
# The same without facing angles and actions.
_STILL_SETS = ("1,2,6,7,8", "1,2", "1,2,6", "6,7,8")
# Standing, walking, jogging and sprinting, in metres a second, stand in for the game's actions.
_GAITS = (0.5, 2.0, 5.0)
_BATCH = 2000


def score_shipped(path: Path) -> dict[str, float]:
    scenes, receivers = read_passes(path)
    model = Models.load().by_position
    parts = (scenes[start : start + _BATCH] for start in range(0, len(receivers), _BATCH))
    raw = np.concatenate([scores(model, position_features(part)) for part in parts])
    places = _places(raw, receivers)
    top1, top3 = (round(float((places < top).mean()), 4) for top in (1, 3))
    return {"top1": top1, "top3": top3, "passes": len(places)}


def position_study(data: DataFolder) -> Iterator[Result]:
    scenes, receivers = read_passes(data / PASSES)
    folds, features = folds_in_order(len(receivers)), position_features(scenes)
    ours = np.zeros(features.shape[:2])
    for test in held_out(folds):
        ours[test] = scores(fit_position(scenes[~test], receivers[~test]), features[test])
    nearness = np.nan_to_num(-features[..., 0], nan=-np.inf)
    yield Result(
        f"Receiver from positions at the kick: {len(receivers):,} completed passes of mlsa18",
        "The error is a wrong first choice. Attributes 3 to 5 are not in this data.",
        [
            *_paper_rows(_attributes(scenes), receivers, folds, _STILL_SETS),
            _row("distance", "nearest team-mate", nearness, receivers, folds),
            _row("all", OURS, ours, receivers, folds),
        ],
    )


def flight_study(data: DataFolder) -> Iterator[Result]:
    tracking = data.tracking(BROADCAST)
    passes = labelled_passes(data / BROADCAST, tracking)
    examples = flight_examples(tracking, passes, Models.load().by_position)
    in_view = examples.labels.any(axis=1)
    folds = folds_in_order(len(passes))
    ours = np.zeros(examples.labels.shape)
    for test in held_out(folds):
        model = fit_flight(examples.features[~test], examples.labels[~test])
        ours[test] = scores(model, examples.features[test])

    moments = [(flight.seen, flight.player) for flight, _ in passes]
    scenes, who = scenes_at(tracking, moments)
    attributes = _attributes(scenes)
    attributes[..., 2:5] = _movement(tracking, moments, who)
    straightest = np.nan_to_num(-examples.features[..., ANGLE], nan=-np.inf)
    receivers, kept = examples.labels.argmax(axis=1)[in_view], folds[in_view]
    yield Result(
        f"Receiver after 0.3 s of flight: {in_view.sum()} passes of {BROADCAST}",
        f"In {(~in_view).sum()} more the receiver was out of the camera's view. "
        "The paper's attributes do not use the flight.",
        [
            *_paper_rows(attributes[in_view], receivers, kept, _PAPER_SETS),
            _row("flight", "smallest angle", straightest[in_view], receivers, kept),
            _row("all", OURS, ours[in_view], receivers, kept),
            error_row("all, out of view too", OURS, ~_chosen(ours, examples.labels), folds),
        ],
    )


def _chosen(raw: Floats, labels: Bools) -> Bools:
    chosen: Bools = labels[np.arange(len(raw)), raw.argmax(axis=1)]
    return chosen


def _places(raw: Floats, receivers: Ints) -> Ints:
    """Return where each receiver stands in his kick's ranking, from 0."""
    places: Ints = (np.argsort(-raw, axis=1, kind="stable") == receivers[:, None]).argmax(axis=1)
    return places


def _row(name: str, learner: str, raw: Floats, receivers: Ints, folds: Ints) -> Row:
    places = _places(raw, receivers)
    top = {"top1": float((places < 1).mean()), "top3": float((places < 3).mean())}
    return error_row(name, learner, places > 0, folds, **top)


def _paper_rows(attributes: Floats, receivers: Ints, folds: Ints, sets: Sequence[str]) -> list[Row]:
    """Each team-mate is asked whether the ball is for him, and the surest is chosen."""
    present = np.isfinite(attributes[..., 5])
    kicks, mates = np.nonzero(present)
    rows = []
    for numbers, learner, probabilities in paper_trials(
        np.nan_to_num(attributes[present]),
        mates == receivers[kicks],
        folds[kicks],
        sets,
        balance=True,
    ):
        raw = np.full(present.shape, -np.inf)
        raw[present] = probabilities[:, 1]
        rows.append(_row(numbers, learner, raw, receivers, folds))
    return rows


def _attributes(scenes: Scenes) -> Floats:
    """Return the paper's eight by kick and team-mate, leaving 3 to 5 at zero."""
    kicker, opponents = scenes.kicker[:, None], scenes.opponents[:, None]
    path = scenes.mates - kicker
    reach = length(path)[..., None] + 1e-6
    along, across = split(opponents - kicker[:, None], (path / reach)[:, :, None])
    risk = np.nansum(np.exp(-np.hypot(along - along.clip(0, reach), across) / 3), axis=-1)
    marker = np.fmin.reduce(length(opponents - scenes.mates[:, :, None]), axis=-1)
    angle = np.arctan2(path[..., 1], path[..., 0])
    columns = np.broadcast_arrays(_zone(kicker), _zone(scenes.mates), 0, 0, 0, angle, risk, marker)
    return np.stack(columns, axis=-1)


def _zone(points: Floats) -> Ints:
    """Number the pitch's 18 zones from the team's own goal."""
    along = np.digitize(points[..., 0], [-35, -17.5, 0, 17.5, 35])
    zones: Ints = 3 * along + np.digitize(points[..., 1], [-11.3, 11.3])
    return zones


def _movement(tracking: Tracking, moments: Sequence[tuple[int, int]], who: Ints) -> Floats:
    rows = []
    for (frame, kicker), mates in zip(moments, who, strict=True):
        turn = direction(int(tracking.team_of[kicker]))
        facing = np.angle(turn * np.exp(1j * tracking.facing(frame)[kicker]))
        gaits = np.digitize(np.nan_to_num(length(tracking.velocities[frame])), _GAITS)
        rows.append([(facing, gaits[kicker], gaits[mate]) for mate in mates])
    return np.array(rows)
