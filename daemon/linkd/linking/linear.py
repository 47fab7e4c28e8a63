"""Logistic classifiers over named cues."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array

from linkd.linking.arrays import Array

BIAS = "bias"


def cue_matrix(rows: Sequence[Iterable[str]], columns: dict[str, int]) -> csr_array:
    """Mark the known cues of each row; column 0, the bias, is always marked."""
    marked: list[int] = []
    starts = [0]
    for row in rows:
        marked += sorted({columns.get(cue, 0) for cue in row} | {0})
        starts.append(len(marked))
    parts = (
        np.ones(len(marked), np.float32),
        np.array(marked, np.int32),
        np.array(starts, np.int32),
    )
    return csr_array(parts, shape=(len(rows), len(columns)))


class Linear:
    """`weights` has a row for each cue, the bias first, and a column for each question."""

    def __init__(self, cues: Sequence[str], weights: Array) -> None:
        self.columns = {cue: column for column, cue in enumerate(cues)}
        self.weights = weights.astype(np.float32)

    def logits(self, rows: Sequence[Iterable[str]]) -> Array:
        return np.asarray(cue_matrix(rows, self.columns) @ self.weights)
