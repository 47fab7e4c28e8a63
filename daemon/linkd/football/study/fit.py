"""Fits each model to its examples. The same examples always give the same model."""

from collections import defaultdict
from collections.abc import Sequence

import lightgbm
import numpy as np
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from linkd.football.learned.receiver import Scenes, position_features
from linkd.football.learned.roles import OUTFIELD, Formation, RoleModel
from linkd.football.learned.trap import TrapModel
from linkd.football.study.soccercpd import Shape
from linkd.football.tracking import Bools, Floats, Ints

_TREES = {"verbose": -1, "num_threads": 1, "deterministic": True, "force_col_wise": True, "seed": 0}
_POSITION_ROUNDS = 600
_POSITION = {
    **_TREES,
    "learning_rate": 0.05,
    "num_leaves": 31,
    "min_data_in_leaf": 150,
    "feature_fraction": 0.3,
    "lambda_l2": 60,
    "extra_trees": True,
    "max_bin": 63,
}
_FLIGHT_ROUNDS = 300
_FLIGHT = {
    **_TREES,
    "objective": "binary",
    "learning_rate": 0.03,
    "num_leaves": 8,
    "feature_fraction": 0.5,
    "lambda_l2": 5,
    "extra_trees": True,
}
# Mirror images included. Rarer sets of roles are mostly slips in the labels.
_SHAPES_OF_A_FORMATION = 8


def fit_position(scenes: Scenes, receivers: Ints) -> lightgbm.Booster:
    """Boost the softmax over each kick's team-mates, exactly one of whom receives it."""
    random = np.random.default_rng(0)
    copies = [scenes, _shaken(scenes, random), _shaken(scenes, random)]
    features = np.concatenate([position_features(copy) for copy in copies])
    present = np.isfinite(features[..., 0])
    chosen = np.eye(features.shape[1])[np.tile(receivers, len(copies))][present]

    def objective(raw: Floats, _: lightgbm.Dataset) -> tuple[Floats, Floats]:
        scores = np.full(present.shape, -np.inf)
        scores[present] = raw
        probability = softmax(scores, axis=1)[present]
        return probability - chosen, probability * (1 - probability)

    rows = lightgbm.Dataset(features[present])
    return lightgbm.train({**_POSITION, "objective": objective}, rows, _POSITION_ROUNDS)


def _shaken(scenes: Scenes, random: np.random.Generator) -> Scenes:
    """Move and stretch each scene a little, which leaves its receiver the same."""
    kicker = scenes.kicker[:, None]
    moved = kicker + random.normal(0, [3, 1.5], kicker.shape)
    stretch = random.normal(1, 0.05, kicker.shape)
    mates, opponents = (
        moved + (team - kicker) * stretch + random.normal(0, 0.5, team.shape)
        for team in (scenes.mates, scenes.opponents)
    )
    return Scenes(moved[:, 0], mates, opponents)


def fit_flight(features: Floats, received: Bools) -> lightgbm.Booster:
    present = np.isfinite(features[..., 0])
    rows = lightgbm.Dataset(features[present], received[present])
    return lightgbm.train(_FLIGHT, rows, _FLIGHT_ROUNDS)


def fit_roles(shapes: Sequence[Shape]) -> RoleModel:
    by_roles = defaultdict(list)
    for shape in (*shapes, *map(_mirrored, shapes)):
        if len(set(shape.roles) - {""}) == OUTFIELD:
            by_roles[tuple(sorted(shape.roles))].append(shape.positions[np.argsort(shape.roles)])
    common = {
        roles: np.array(teams)
        for roles, teams in sorted(by_roles.items())
        if len(teams) >= _SHAPES_OF_A_FORMATION
    }
    residuals = np.concatenate([teams - teams.mean(axis=0) for teams in common.values()])
    formations = [
        Formation(
            list(roles), teams.mean(0).round(2).tolist(), round(len(teams) / len(residuals), 4)
        )
        for roles, teams in common.items()
    ]
    return RoleModel(formations, tuple(residuals.var(axis=(0, 1)).round(2).tolist()))


def _mirrored(shape: Shape) -> Shape:
    sides = {"L": "R", "R": "L"}
    roles = tuple(sides.get(role[:1], role[:1]) + role[1:] for role in shape.roles)
    return Shape(shape.match, shape.positions * [1, -1], roles)


def fit_trap(features: Floats, is_trap: Bools) -> TrapModel:
    mean, spread = features.mean(axis=0), features.std(axis=0)
    fitted = LogisticRegression().fit((features - mean) / spread, is_trap)
    weights = fitted.coef_[0] / spread
    bias = float(fitted.intercept_[0] - weights @ mean)
    return TrapModel(weights.round(5).tolist(), round(bias, 5))
