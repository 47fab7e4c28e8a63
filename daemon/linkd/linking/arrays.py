"""The array type of the linker, and the reductions that its stages share."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def flatten(sets: Sequence[Sequence[int]]) -> tuple[Array, Array]:
    """Return the members of non-empty sets end to end, and where each set starts."""
    sizes = np.fromiter(map(len, sets), np.intp, len(sets))
    return np.fromiter(chain.from_iterable(sets), np.intp), sizes.cumsum() - sizes


def softmax(scores: Array) -> Array:
    weights = np.exp(scores - scores.max())
    return np.asarray(weights / weights.sum())


def sigmoid(scores: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.maximum(scores, -30))))
