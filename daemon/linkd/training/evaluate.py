"""Measuring by folds: every document is linked by a model that never saw its match."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context

from linkd.errors import BadInput
from linkd.linking.link import Link
from linkd.linking.linker import Linker
from linkd.training.baselines import link_by_paper
from linkd.training.corpus import GUPTA, Document
from linkd.training.examples import prepare, split
from linkd.training.measures import Answer, Outcome
from linkd.training.train import train

_MOST_WORKERS = 2  # each needs about 6 GB


@dataclass(frozen=True, slots=True)
class Trial:
    """All that was made of one document."""

    document: Document
    outcomes: list[Outcome]
    annotations: list[Link]
    by_paper: dict[str, list[Answer]]


def _run_fold(documents: Sequence[Document], folds: int, fold: int) -> list[Trial]:
    lessons = list(zip(prepare(documents), split(documents, folds), strict=True))
    model = train([lesson for lesson, k in lessons if k != fold])
    linker, trials = Linker(model), []
    for lesson in (lesson for lesson, k in lessons if k == fold):
        document, ids = lesson.document, lesson.report.index.ids
        outcomes = [
            Outcome(
                document, label, linker.link(document.match, document.text, label.start, label.end)
            )
            for label in document.labels
            if label.kind != "unsettled"
        ]
        by_paper = defaultdict[str, list[Answer]](list)
        if document.group == GUPTA:
            for method, example, sets in link_by_paper(lesson, model.readers):
                ranked, best = [ids[balls[0]] for balls in sets], [ids[ball] for ball in sets[0]]
                by_paper[method].append((example.label, ranked, best))
        annotations = linker.annotate(document.match, document.text)
        trials.append(Trial(document, outcomes, annotations, dict(by_paper)))
    return trials


def cross_validate(documents: Sequence[Document], folds: int) -> Iterator[list[Trial]]:
    """Yield the trials of each fold in turn."""
    if len({document.match.id for document in documents}) < folds:
        raise BadInput(f"{folds} folds need at least {folds} matches. Pass a smaller --folds.")
    workers = min(folds, os.cpu_count() or 1, _MOST_WORKERS)
    with ProcessPoolExecutor(workers, get_context("spawn"), max_tasks_per_child=1) as pool:
        yield from pool.map(partial(_run_fold, documents, folds), range(folds))
