"""The study of the offside trap (the paper's Tables 12 to 16)."""

from collections.abc import Iterator

import numpy as np

from linkd.football.study.examples import DataFolder, labelled_traps
from linkd.football.study.fit import fit_trap
from linkd.football.study.method import (
    OURS,
    Result,
    error_row,
    folds_in_order,
    held_out,
    paper_rows,
)

_SETS = ("1,2,3,4", "2,3,4", "1,3,4", "3,4", "1,2", "1,2,4", "1,2,3", "2,3")


def trap_study(data: DataFolder) -> Iterator[Result]:
    examples = labelled_traps(data)
    features, labels = examples.features, examples.labels
    folds = folds_in_order(len(labels))
    ours = np.zeros(len(labels), dtype=bool)
    for test in held_out(folds):
        ours[test] = fit_trap(features[~test], labels[~test]).probability(features[test]) > 0.5
    yield Result(
        f"Offside trap: {len(labels)} model-labelled passages, {labels.sum()} of them traps",
        "No public labels exist. A language model labelled these from drawings of the play.",
        [
            *paper_rows(features, labels, folds, _SETS, balance=True),
            error_row("none", "never a trap", labels, folds),
            error_row("all", OURS, ours != labels, folds),
        ],
    )
