"""Logistic classifiers over named cues."""

from collections.abc import Iterable, Sequence

import numpy as np

from linkd.linking.arrays import Array, flatten

BIAS = "bias"


def marked(examples: Iterable[Iterable[str]], rows: dict[str, int]) -> tuple[Array, Array]:
    """Return the rows of each example's known cues and of the bias, end to end, and their starts."""
    return flatten([[0, *filter(None, map(rows.get, dict.fromkeys(cues)))] for cues in examples])


class Linear:
    """`weights` has a row for each cue, the bias first, and a column for each question."""

    def __init__(self, cues: Sequence[str], weights: Array) -> None:
        self.rows = {cue: row for row, cue in enumerate(cues)}
        self.weights = weights.astype(np.float32)

    def logits(self, examples: Iterable[Iterable[str]]) -> Array:
        rows, starts = marked(examples, self.rows)
        return np.add.reduceat(self.weights[rows], starts)
