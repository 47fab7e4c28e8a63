"""Fitting the ranker's trees with LightGBM, and laying them out as arrays."""

from typing import Any

import lightgbm
import numpy as np

from linkd.linking.arrays import Array
from linkd.linking.ranker import Trees, filled
from linkd.training.likelihood import Likelihood

_ROUNDS = 300
_DEPTH = 5
_PARAMETERS = {
    "learning_rate": 0.2,
    "max_depth": _DEPTH,
    "num_leaves": 2**_DEPTH,
    "min_data_in_leaf": 30,
    "min_sum_hessian_in_leaf": 1.0,
    "feature_fraction": 0.15,
    "lambda_l2": 10,
    "max_bin": 63,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,  # folds run side by side, and OpenMP crawls when cores are shared
    "seed": 0,
    "verbosity": -1,
}


def boost(likelihood: Likelihood, features: Array) -> lightgbm.Booster:
    def objective(scores: Array, _: lightgbm.Dataset) -> tuple[Array, Array]:
        _loss, gradient, chances = likelihood.at(scores)
        return gradient, chances * (1 - chances)

    data = lightgbm.Dataset(filled(features), np.zeros(len(features)))
    return lightgbm.train({**_PARAMETERS, "objective": objective}, data, _ROUNDS)


def as_arrays(booster: lightgbm.Booster) -> Trees:
    roots = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    shape = (len(roots), 2**_DEPTH)
    trees = Trees(np.zeros(shape, np.intp), np.zeros(shape), np.zeros(shape, np.float32))

    def place(row: int, node: int, part: dict[str, Any]) -> None:
        if node >= 2**_DEPTH:
            trees.leaves[row, node - 2**_DEPTH] = part["leaf_value"]
            return
        # A leaf above the full depth stands in for both of its children.
        trees.columns[row, node] = part.get("split_feature", 0)
        trees.thresholds[row, node] = part.get("threshold", 0)
        place(row, 2 * node, part.get("left_child", part))
        place(row, 2 * node + 1, part.get("right_child", part))

    for row, root in enumerate(roots):
        place(row, 1, root)
    return trees
