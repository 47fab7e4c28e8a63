"""The objective of every score that chooses among candidates: the chance of a right choice."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy.optimize import minimize

from linkd.linking.arrays import Array

Question = tuple[Array, Array]
"""A row of features for each option, and the credit that choosing it earns, from 0 to 1."""


class Likelihood:
    """Questions end to end: `sizes` counts the options of each, `credit` has one per option."""

    def __init__(self, sizes: Array, credit: Array) -> None:
        self.sizes, self._credit = sizes, credit
        self._starts = np.cumsum(sizes) - sizes

    @classmethod
    def of(cls, questions: Sequence[Question]) -> tuple[Self, Array]:
        """Return the likelihood, and the features of all options."""
        features, credits = zip(*questions, strict=True)
        return cls(np.array(list(map(len, credits))), np.hstack(credits)), np.vstack(features)

    def take(self, questions: Array) -> tuple[Array, "Likelihood"]:
        """Return the rows of some questions' options, and the likelihood of those alone."""
        sizes = self.sizes[questions]
        rows = np.repeat(self._starts[questions] - np.cumsum(sizes) + sizes, sizes)
        rows += np.arange(len(rows))
        return rows, Likelihood(sizes, self._credit[rows])

    def at(self, scores: Array) -> tuple[float, Array, Array]:
        """Return the loss, its gradient and each option's probability."""
        best = np.repeat(np.maximum.reduceat(scores, self._starts), self.sizes)
        weights = np.exp(np.maximum(scores - best, -40), dtype=float)
        chances = weights / np.repeat(np.add.reduceat(weights, self._starts), self.sizes)
        earned = np.add.reduceat(chances * self._credit, self._starts)
        gradient = chances - chances * self._credit / np.repeat(earned, self.sizes)
        return float(-np.log(earned).sum()), gradient, chances


def fit_linear(questions: Sequence[Question]) -> Array:
    likelihood, features = Likelihood.of([question for question in questions if question[1].any()])
    scale = features[::7].std(axis=0) + 0.01

    def loss(weights: Array) -> tuple[float, Array]:
        value, gradient, _ = likelihood.at(features @ (weights / scale).astype(np.float32))
        slope = gradient.astype(np.float32) @ features / scale
        return value + weights @ weights, slope + 2 * weights

    found = minimize(
        loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options={"maxiter": 50}
    )
    return np.asarray(found.x / scale, np.float32)
