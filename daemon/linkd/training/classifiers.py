"""Fitting many yes-or-no questions about the same cues."""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy.sparse import csr_array
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from linkd.linking.arrays import Array, sigmoid
from linkd.linking.classifier import BIAS, Classifier, marked

Row = tuple[list[str], Array]
"""Cues, and the answer to each question: 1, 0, or NaN where it is not asked."""

_LEARNING_RATE = 0.05
_DROPOUT = 0.25


@dataclass(frozen=True, slots=True)
class Recipe:
    questions: int
    freedom: float  # the inverse of the regularisation
    least: int  # times that a cue must occur to be kept
    units: int = 0  # in the hidden layer
    epochs: int = 0
    batch: int = 64


def undecided(recipe: Recipe) -> Classifier:
    """Return a classifier that answers every question with even odds."""
    return Classifier([BIAS], np.zeros((1, recipe.questions)), np.zeros((0, recipe.questions)))


def fit_classifier(rows: Sequence[Row], recipe: Recipe) -> Classifier:
    if not rows:
        return undecided(recipe)
    counts = Counter(chain.from_iterable(cues for cues, _ in rows))
    cues = [BIAS, *sorted(cue for cue, n in counts.items() if n >= recipe.least and cue != BIAS)]
    columns, starts = marked((row[0] for row in rows), {cue: n for n, cue in enumerate(cues)})
    places = columns.astype(np.int32), np.append(starts, len(columns)).astype(np.int32)
    marks = csr_array((np.ones(len(columns)), *places), shape=(len(rows), len(cues)))
    marks.sort_indices()
    answers = np.array([row[1] for row in rows])
    priors = np.log(((answers == 1).sum(axis=0) + 0.5) / ((answers == 0).sum(axis=0) + 0.5))

    weights = _fit_direct(marks, answers, priors, recipe)
    output = np.zeros((0, recipe.questions))
    if recipe.units:  # the two are fitted apart and averaged, which beats fitting them together
        hidden, output = _fit_hidden(marks.astype(np.float32), answers, priors, recipe)
        weights[0] += priors
        weights, output = np.hstack((weights / 2, hidden)), output / 2
    # Two decimal places compress well and change no answer that matters.
    return Classifier(cues, weights.round(2).astype(np.float16), output)


def _fit_direct(marks: csr_array, answers: Array, priors: Array, recipe: Recipe) -> Array:
    weights = np.zeros((marks.shape[1], recipe.questions))
    for question, answer in enumerate(answers.T):
        if not ((answer == 1).any() and (answer == 0).any()):
            weights[0, question] = priors[question]
            continue
        asked = ~np.isnan(answer)
        regression = LogisticRegression(
            C=recipe.freedom,
            solver="liblinear",
            dual=True,
            tol=0.1,
            intercept_scaling=3,
            random_state=0,
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            regression.fit(marks[asked], answer[asked])
        weights[:, question] = regression.coef_[0]
        weights[0, question] += regression.intercept_[0]
    return weights


def _fit_hidden(
    marks: csr_array, answers: Array, priors: Array, recipe: Recipe
) -> tuple[Array, Array]:
    """Descend by AdaGrad, touching only the cues of each batch."""
    random = np.random.default_rng(0)
    hidden = random.standard_normal((marks.shape[1], recipe.units), np.float32) * 0.02
    output = random.standard_normal((recipe.units, recipe.questions), np.float32) * 0.1
    hidden_squares, output_squares = np.full_like(hidden, 0.1), np.full_like(output, 0.1)
    order = np.hstack([random.permutation(len(answers)) for _ in range(recipe.epochs)])
    for rows in np.array_split(order, len(order) // recipe.batch + 1):
        batch = marks[rows]
        cues, columns = np.unique(batch.indices, return_inverse=True)
        kept = (random.random(batch.nnz) > _DROPOUT) / np.float32(1 - _DROPOUT)
        batch = csr_array((kept, columns, batch.indptr), shape=(len(rows), len(cues)))
        units = np.maximum(batch @ hidden[cues], 0)
        errors = np.nan_to_num(sigmoid(units @ output + priors) - answers[rows]).astype(np.float32)
        for part, squares, where, gradient in (
            (hidden, hidden_squares, cues, batch.T @ (errors @ output.T * (units > 0))),
            (output, output_squares, np.arange(recipe.units), units.T @ errors),
        ):
            squares[where] += gradient**2
            part[where] -= _LEARNING_RATE * gradient / np.sqrt(squares[where])
    return hidden, output
