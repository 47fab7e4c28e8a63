"""Fitting the ranker's network."""

import numpy as np

from linkd.linking.arrays import Array
from linkd.linking.candidates import SINGLE
from linkd.linking.ranker import Expansion, Network
from linkd.training.likelihood import Likelihood

# Several small networks, averaged, err less than one large one.
_MEMBERS = 4
_UNITS = 96
_EPOCHS = 14
_BATCH = 32  # questions
_LEARNING_RATE = 3e-3
_WARM_UP_STEPS = 50
_WEIGHT_DECAY = 0.4
_DROPOUT = 0.25


def choose_expansion(features: Array, names: list[str]) -> Expansion:
    sample = features[:: max(len(features) // 5000, 1) | 1]
    known = np.nan_to_num(sample)
    is_whole = (known == known.round()).all(axis=0)
    distances = np.flatnonzero(is_whole & (known < 0).any(axis=0) & np.isnan(sample).any(axis=0))
    categories = [
        *((names.index("form"), form) for form in range(SINGLE + 1)),
        (names.index("row"), 1),
        *((column, 0) for column in distances),
    ]
    return Expansion(
        chances=np.flatnonzero(~is_whole & ((known >= 0) & (known <= 1.01)).all(axis=0)),
        distances=distances,
        optional=np.sort(np.unique(np.isnan(sample).T, axis=0, return_index=True)[1]),
        categories=np.array(categories).T,
    )


def fit_network(likelihood: Likelihood, inputs: Array) -> Network:
    """Standardises `inputs` in place; the network returned takes them as they were."""
    mean, scale = inputs.mean(axis=0, dtype=float), inputs[::7].std(axis=0, dtype=float) + 0.15
    inputs -= mean
    inputs /= scale
    members = [_fit_member(likelihood, inputs, seed) for seed in range(_MEMBERS)]
    hidden = np.hstack([member.hidden for member in members]) / scale[:, None]
    parts = (
        hidden,
        np.hstack([member.bias for member in members]) - mean @ hidden,
        np.hstack([member.output for member in members]) / _MEMBERS,
        np.mean([member.direct for member in members], axis=0) / scale,
    )
    return Network(*(part.astype(np.float32) for part in parts))


def _fit_member(likelihood: Likelihood, inputs: Array, seed: int) -> Network:
    """Descend by AdamW. All options of a question lose the same inputs to dropout."""
    random, width = np.random.default_rng(seed), inputs.shape[1]
    parts = [
        random.standard_normal((width, _UNITS), np.float32) * (0.5 / width**0.5),
        np.zeros(_UNITS, np.float32),
        random.standard_normal(_UNITS, np.float32) * 0.05,
        np.zeros(width, np.float32),
    ]
    hidden, bias, output, direct = parts
    means, squares = ([np.zeros_like(part) for part in parts] for _ in range(2))
    order = np.hstack([random.permutation(len(likelihood.sizes)) for _ in range(_EPOCHS)])
    batches = np.array_split(order, len(order) // _BATCH + 1)
    for step, questions in enumerate(batches, 1):
        rows, batch = likelihood.take(questions)
        kept = random.random((len(questions), width), np.float32) > _DROPOUT
        seen = inputs[rows] * np.repeat(kept / np.float32(1 - _DROPOUT), batch.sizes, axis=0)
        units = np.maximum(seen @ hidden + bias, 0)
        slope = (batch.at(units @ output + seen @ direct)[1] / len(questions)).astype(np.float32)
        inner = np.outer(slope, output) * (units > 0)
        gradients = (seen.T @ inner, inner.sum(axis=0), slope @ units, slope @ seen)
        rate = _LEARNING_RATE * min(step / _WARM_UP_STEPS, 1) * (1 - step / len(batches))
        for part, gradient, mean, square in zip(parts, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            part -= rate * (
                mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-7) + _WEIGHT_DECAY * part
            )
    return Network(*parts)
