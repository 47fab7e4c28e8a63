"""An evaluation as tables of figures, beside those that the paper prints."""

from collections import defaultdict
from collections.abc import Sequence

from linkd.training import baselines, corpus
from linkd.training.evaluate import Trial
from linkd.training.measures import Figures, Outcome, annotation, reliability, retrieval, selection

Table = dict[str, Figures]

# The paper's best sub-class-unaware setting is TF-IDF; its recall is shown only as a curve.
_PRINTED: Table = {
    baselines.TFIDF: {"f1": 0.311},
    baselines.SLOTS: {"r1": 0.466, "r5": 0.672, "r10": 0.737, "f1": 0.556},
    baselines.ITERATORS: {"f1": 0.567},
    "+ minScoreReciprocalDiff": {"r1": 0.477, "r5": 0.687, "r10": 0.758, "f1": 0.573},
}
_PRINTED_CLASSIFIERS = {"kind": 0.852, "single_class": 0.769, "multi_class": 0.730}
_SETS = {
    "2011, authors' labels, no prose": {corpus.GUPTA},
    "labelled/, with prose": {corpus.LABELLED},
    "labelled/ and ours, with prose": {corpus.LABELLED, corpus.OURS_WITH_PROSE},
    "ours, no prose": {corpus.OURS},
    "ours, 2011 articles": {corpus.OURS_2011},
    "corrections": {corpus.CORRECTIONS},
}


def _outcomes(trials: Sequence[Trial]) -> list[Outcome]:
    return [outcome for trial in trials for outcome in trial.outcomes]


def _methods(trials: Sequence[Trial]) -> Table:
    table = {}
    for method in baselines.METHODS if trials else ():
        figures = retrieval(answer for trial in trials for answer in trial.by_paper.get(method, ()))
        table[method] = figures | {f"printed_{k}": v for k, v in _PRINTED.get(method, {}).items()}
    if trials:
        table["linkd"] = retrieval(outcome.answer for outcome in _outcomes(trials))
    return table


def _subclasses(trials: Sequence[Trial]) -> Table:
    groups = defaultdict[str, list[Outcome]](list)
    for outcome in _outcomes(trials):
        if outcome.label.balls:
            groups[f"{outcome.label.kind} {outcome.label.subclass}"].append(outcome)
    shown = ("mentions", "r1", "r5", "f1", "right")
    return {
        name: {measure: value for measure, value in selection(members).items() if measure in shown}
        for name, members in sorted(
            groups.items(), key=lambda g: (g[0][0] != "s", -len(g[1]), g[0])
        )
    }


def tabulate(trials: Sequence[Trial]) -> dict[str, Table]:
    sets = {
        name: [t for t in trials if t.document.group in groups] for name, groups in _SETS.items()
    }
    gupta = [trial for trial in trials if trial.document.group == corpus.GUPTA]
    others = [trial for trial in trials if trial.document.group != corpus.GUPTA]
    tables = {
        "Selections": {
            "The paper, as printed": _PRINTED["+ minScoreReciprocalDiff"] | _PRINTED_CLASSIFIERS,
            **{name: selection(_outcomes(members)) for name, members in sets.items() if members},
        },
        "Annotation": {
            name: annotation((trial.document, trial.annotations) for trial in members)
            for name, members in sets.items()
            if members and members[0].document.is_covered
        },
        "The paper's methods on 2011": _methods(gupta),
        "Sub-classes, 2011": _subclasses(gupta),
        "Sub-classes, other labels": _subclasses(others),
        "Reliability, 2011": reliability(_outcomes(gupta)),
        "Reliability, other labels": reliability(_outcomes(others)),
    }
    return {title: table for title, table in tables.items() if table}
