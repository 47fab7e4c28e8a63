"""The learned ranker: boosted trees and a small network, whose scores are added.

The trees are LightGBM's, kept as arrays. Importing LightGBM itself would double the daemon's
start-up time, and needs a system library that many machines lack.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linkd.linking.arrays import Array

_MISSING = np.float32(-1e6)
_TREE_SHARE = 0.3


def filled(features: Array) -> Array:
    """To the trees, a missing value is one below all others."""
    return np.where(np.isnan(features), _MISSING, features)


@dataclass(frozen=True)
class Trees:
    """Full binary trees of one depth, a row each; the children of node n are 2n and 2n + 1."""

    columns: Array
    thresholds: Array
    leaves: Array

    @cached_property
    def _splits(self) -> tuple[Array, Array, Array]:
        """Return the distinct splits' columns and thresholds, and each node's split by tree."""
        pairs = (self.columns + 1j * self.thresholds).T  # as complex numbers, they sort quickly
        splits, of_node = np.unique(pairs, return_inverse=True)
        return splits.real.astype(np.intp), splits.imag[:, None].copy(), of_node

    def scores(self, features: Array) -> Array:
        """Try every split, then pass leaves up to the roots, which is quicker than descending."""
        count, width = self.leaves.shape
        columns, thresholds, of_node = self._splits
        values = np.ascontiguousarray(filled(features).T, float)
        goes_right = (values.take(columns, axis=0) > thresholds).view(np.uint8)
        reached = np.arange(width, dtype=np.uint8)[:, None, None]  # axes: node, tree, row
        while (nodes := len(reached) // 2) > 0:
            left, right = reached[::2], reached[1::2]
            reached = left + goes_right.take(of_node[nodes : 2 * nodes], axis=0) * (right - left)
        return np.asarray(self.leaves.take(np.arange(count) * width + reached[0].T).sum(axis=1))


@dataclass(frozen=True, slots=True)
class Expansion:
    """Which columns a network also needs in another shape than their signed logarithm."""

    chances: Array  # probabilities, as logarithms
    distances: Array  # without their signs
    optional: Array  # whether they are missing
    categories: Array  # whether they equal a value: columns in the first row, values in the second

    def inputs(self, features: Array) -> Array:
        missing = np.isnan(features)
        known = np.where(missing, np.float32(0), features)
        size = np.log1p(np.abs(known))
        return np.hstack(
            (
                np.copysign(size, known),
                np.log(np.abs(known[:, self.chances]) + np.float32(1e-3))
                * ~missing[:, self.chances],
                size[:, self.distances],
                missing[:, self.optional],
                features[:, self.categories[0]] == self.categories[1],
            )
        )


@dataclass(frozen=True, slots=True)
class Network:
    """One hidden layer of rectified units, beside a direct linear term."""

    hidden: Array
    bias: Array
    output: Array
    direct: Array

    def scores(self, inputs: Array) -> Array:
        units = np.maximum(inputs @ self.hidden + self.bias, 0)
        return np.asarray(units @ self.output + inputs @ self.direct)


@dataclass(frozen=True, slots=True)
class Ranker:
    trees: Trees
    expansion: Expansion
    network: Network

    def scores(self, features: Array) -> Array:
        learned = self.network.scores(self.expansion.inputs(features))
        return _TREE_SHARE * self.trees.scores(features) + (1 - _TREE_SHARE) * learned
