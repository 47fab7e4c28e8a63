"""The paper's method: three learners, ten folds, and a confidence interval for each error."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy import stats
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from linkd.football.tracking import Bools, Floats, Ints

FOLDS = 10
OURS = "ours"

# scikit-learn has no C4.5. Its tree grown by information gain is the nearest.
_LEARNERS: dict[str, Callable[[int], Any]] = {
    "decision tree": lambda examples: DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=max(2, examples // 200), random_state=0
    ),
    "naive Bayes": lambda examples: GaussianNB(),
    "nearest neighbours": lambda examples: make_pipeline(
        StandardScaler(),
        KNeighborsClassifier(max(1, round(examples**0.5 / 3)), weights="distance"),
    ),
}
_MOST_RESAMPLED = 5000  # of each class


@dataclass(frozen=True, slots=True)
class Row:
    """Figures are shares from 0 to 1, or counts."""

    name: str
    figures: dict[str, float | str]


@dataclass(frozen=True, slots=True)
class Result:
    title: str
    note: str
    rows: list[Row] = field(default_factory=list)


def folds_in_order(count: int) -> Ints:
    """Cut examples into runs, so that neighbours in time stay on one side."""
    return np.arange(count) * FOLDS // count


def folds_by_group(groups: Sequence[object]) -> Ints:
    places = {group: place for place, group in enumerate(dict.fromkeys(groups))}
    return np.array([places[group] % FOLDS for group in groups])


def held_out(folds: Ints) -> Iterator[Bools]:
    return (folds == fold for fold in np.unique(folds))


def error_row(attributes: str, learner: str, wrong: Bools, folds: Ints, **more: float) -> Row:
    """Give the error, and its 95% interval from the spread between the folds."""
    errors = [wrong[test].mean() for test in held_out(folds)]
    margin = stats.t.ppf(0.975, len(errors) - 1) * stats.sem(errors)
    error = float(wrong.mean())
    interval = {"low": max(0.0, error - float(margin)), "high": min(1.0, error + float(margin))}
    return Row(attributes, {"learner": learner, "error": error, **interval, **more})


def paper_trials(
    attributes: Floats, labels: Any, folds: Ints, sets: Sequence[str], *, balance: bool = False
) -> Iterator[tuple[str, str, Floats]]:
    """Yield each attribute set and learner with its held-out probability of every class.

    A set such as "1,2,5" numbers the columns from 1. Classes are in sorted order. Balancing
    resamples the training folds only: done before the split, it would put copies on both sides.
    """
    classes, codes = np.unique(labels, return_inverse=True)
    for numbers in sets:
        columns = attributes[:, [int(number) - 1 for number in numbers.split(",")]]
        for name, learner in _LEARNERS.items():
            probabilities = np.zeros((len(codes), len(classes)))
            for test in held_out(folds):
                train: Ints = np.flatnonzero(~test)
                if balance:
                    train = _balanced(train, codes[train])
                fitted = learner(len(train)).fit(columns[train], codes[train])
                probabilities[np.ix_(test, fitted.classes_)] = fitted.predict_proba(columns[test])
            yield numbers, name, probabilities


def paper_rows(
    attributes: Floats, labels: Any, folds: Ints, sets: Sequence[str], *, balance: bool = False
) -> list[Row]:
    classes = np.unique(labels)
    return [
        error_row(numbers, learner, classes[probabilities.argmax(axis=1)] != labels, folds)
        for numbers, learner, probabilities in paper_trials(
            attributes, labels, folds, sets, balance=balance
        )
    ]


def _balanced(examples: Ints, codes: Ints) -> Ints:
    random = np.random.default_rng(0)
    size = min(np.bincount(codes).max(), _MOST_RESAMPLED)
    return np.concatenate([random.choice(examples[codes == c], size) for c in np.unique(codes)])
