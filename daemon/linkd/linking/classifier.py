"""Yes-or-no questions about named cues, answered as log-odds."""

from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from linkd.linking.arrays import Array, flatten

BIAS = "bias"
_BLOCK = 1000  # examples at a time, which bounds the memory for a long report


def marked(examples: Iterable[Iterable[str]], rows: dict[str, int]) -> tuple[Array, Array]:
    """Return the rows of the bias and each example's known cues, end to end, and their starts."""
    return flatten([[0, *filter(None, map(rows.get, dict.fromkeys(cues)))] for cues in examples])


class Classifier:
    """Logistic regression, with a hidden layer beside it where `output` has rows.

    `weights` has a row for each cue, the bias first, and a column for each question and then
    for each hidden unit.
    """

    def __init__(self, cues: Sequence[str], weights: Array, output: Array) -> None:
        self.rows = {cue: row for row, cue in enumerate(cues)}
        self.weights, self.output = weights.astype(np.float32), output.astype(np.float32)

    def logits(self, examples: Iterable[Iterable[str]]) -> Array:
        blocks, remaining = [self.weights[:0]], iter(examples)
        while block := list(islice(remaining, _BLOCK)):
            rows, starts = marked(block, self.rows)
            blocks.append(np.add.reduceat(self.weights.take(rows, axis=0), starts))
        sums = np.concatenate(blocks)
        questions = self.output.shape[1]
        return np.asarray(sums[:, :questions] + np.maximum(sums[:, questions:], 0) @ self.output)
