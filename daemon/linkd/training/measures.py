"""The measures of accuracy: the paper's, and whether a link is right as a whole."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from linkd.cricket.sets import overlap
from linkd.linking.decide import RIGHT_OVERLAP
from linkd.linking.link import Link
from linkd.training.corpus import Document, Label

Figures = dict[str, float]
Answer = tuple[Label, Sequence[str], Sequence[str]]
"""A label, the single balls as ranked for it, and the set chosen for it."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """What the linker made of one labelled span."""

    document: Document
    label: Label
    link: Link

    @property
    def answer(self) -> Answer:
        return self.label, self.link.ranked, self.link.best.balls

    @property
    def is_right(self) -> bool:
        return is_right(self.link, self.label)


def is_right(link: Link, label: Label) -> bool:
    return overlap(link.best.balls, label.balls) >= RIGHT_OVERLAP


def _means(seen: dict[str, list[float]]) -> Figures:
    figures = {name: fmean(values) for name, values in seen.items() if values}
    if "precision" in figures:
        precision, recall = figures["precision"], figures["recall"]
        figures["f1"] = 2 * precision * recall / (precision + recall or 1)
    return figures


def retrieval(answers: Iterable[Answer]) -> Figures:
    """Measure ranked balls for single-ball labels, and the set of balls for multi-ball ones."""
    seen = defaultdict[str, list[float]](list)
    for label, ranked, balls in answers:
        if label.kind == "single":
            for k in (1, 5, 10):
                seen[f"r{k}"].append(label.balls[0] in ranked[:k])
        elif label.kind == "multi":
            shared = len(set(balls) & set(label.balls))
            seen["precision"].append(shared / max(len(balls), 1))
            seen["recall"].append(shared / len(set(label.balls)))
    return _means(seen)


def selection(outcomes: Sequence[Outcome]) -> Figures:
    """Sub-classes are judged where the kind is right, as the paper's classifiers are told it."""
    seen = defaultdict[str, list[float]](list)
    for outcome in outcomes:
        label, best = outcome.label, outcome.link.best
        if label.kind == "none":
            seen["none"].append(outcome.is_right)
            continue
        seen["right"].append(outcome.is_right)
        seen["kind"].append(best.kind == label.kind)
        if best.kind == label.kind:
            seen[f"{label.kind}_class"].append(best.subclass == label.subclass)
        if label.needs_prose:
            seen["prose"].append(outcome.is_right)
    return {"mentions": len(outcomes), **retrieval(o.answer for o in outcomes), **_means(seen)}


def nearest_label(document: Document, start: int, end: int) -> Label | None:
    """Return the label that a span overlaps most."""

    def shared(label: Label) -> int:
        return min(end, label.end) - max(start, label.start)

    settled = (label for label in document.labels if label.kind != "unsettled")
    return max((label for label in settled if shared(label) > 0), key=shared, default=None)


def annotation(annotated: Iterable[tuple[Document, Sequence[Link]]]) -> Figures:
    seen = defaultdict[str, list[float]](list)
    for document, links in annotated:
        found = set()
        for link in links:
            label = nearest_label(document, link.start, link.end)
            seen["unlabelled"].append(label is None)
            if label is not None:
                seen["shown_right"].append(is_right(link, label))
                if is_right(link, label):
                    found.add(label)
        seen["found"] += [label in found for label in document.labels if label.balls]
    return _means(seen)


def reliability(outcomes: Sequence[Outcome]) -> dict[str, Figures]:
    """Compare stated confidence with the share of right links, in five bands."""
    bands = defaultdict[int, list[Outcome]](list)
    for outcome in outcomes:
        bands[min(int(outcome.link.best.confidence * 5), 4)].append(outcome)
    return {
        f"{band / 5:.1f} to {(band + 1) / 5:.1f}": {
            "mentions": len(members),
            "confidence": fmean(o.link.best.confidence for o in members),
            "right": fmean(o.is_right for o in members),
        }
        for band, members in sorted(bands.items())
    }
