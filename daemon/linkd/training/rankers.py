"""Fitting the scores that choose among candidates, each by the likelihood of a right choice."""

from collections.abc import Sequence

import lightgbm
import numpy as np
from scipy.optimize import minimize

from linkd.linking.arrays import Array

Question = tuple[Array, Array]
"""A row of features for each option, and the credit that choosing it earns, from 0 to 1."""

TREES = 400
_PARAMETERS = {
    "learning_rate": 0.07,
    "num_leaves": 31,
    "min_data_in_leaf": 30,
    "min_sum_hessian_in_leaf": 1.0,
    "feature_fraction": 0.25,
    "lambda_l2": 20,
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "seed": 0,
    "verbosity": -1,
}


class _Likelihood:
    def __init__(self, questions: Sequence[Question]) -> None:
        self.features = np.vstack([features for features, _ in questions])
        self._credit = np.hstack([credit for _, credit in questions])
        self._sizes = np.array([len(credit) for _, credit in questions])
        self._starts = np.cumsum(self._sizes) - self._sizes

    def at(self, scores: Array) -> tuple[float, Array, Array]:
        """Return the loss, its gradient and each option's probability."""
        best = np.repeat(np.maximum.reduceat(scores, self._starts), self._sizes)
        weights = np.exp(np.maximum(scores - best, -40))
        chances = weights / np.repeat(np.add.reduceat(weights, self._starts), self._sizes)
        earned = np.add.reduceat(chances * self._credit, self._starts)
        gradient = chances - chances * self._credit / np.repeat(earned, self._sizes)
        return float(-np.log(earned).sum()), gradient, chances


def fit_linear(questions: Sequence[Question]) -> Array:
    likelihood = _Likelihood([question for question in questions if question[1].any()])
    scale = likelihood.features.std(axis=0) + 0.01

    def loss(weights: Array) -> tuple[float, Array]:
        scores = likelihood.features @ (weights / scale).astype(np.float32)
        value, gradient, _ = likelihood.at(scores.astype(float))
        slope = gradient.astype(np.float32) @ likelihood.features / scale
        return value + weights @ weights, slope + 2 * weights

    found = minimize(
        loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options={"maxiter": 50}
    )
    return np.asarray(found.x / scale, np.float32)


def fit_trees(questions: Sequence[Question], names: list[str]) -> lightgbm.Booster:
    likelihood = _Likelihood(questions)

    def objective(scores: Array, _: lightgbm.Dataset) -> tuple[Array, Array]:
        _loss, gradient, chances = likelihood.at(scores)
        return gradient, chances * (1 - chances)

    data = lightgbm.Dataset(
        likelihood.features, np.zeros(len(likelihood.features)), feature_name=names
    )
    return lightgbm.train({**_PARAMETERS, "objective": objective}, data, TREES)
