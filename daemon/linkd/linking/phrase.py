"""Understanding one phrase: its class, and the roles of its people and numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS

from linkd.linking.arrays import Array, sigmoid
from linkd.linking.candidates import MULTI_CLASSES, SINGLE_CLASSES, SLOTS
from linkd.linking.classifier import Classifier
from linkd.linking.cues import REACH, number_cues, phrase_cues, role_cues, sentence_of
from linkd.linking.entities import FORMS
from linkd.linking.lexicon import CONCEPTS
from linkd.linking.numbers import Number, Step
from linkd.linking.references import Reference
from linkd.linking.report import Report
from linkd.linking.sides import told_side
from linkd.linking.squad import NOBODY
from linkd.linking.state import LARGEST, PLAYERS, TAGS
from linkd.linking.times import Time

KINDS = ("single", "multi", "none")
TRAITS = ("is_second_turn", "is_chase")
# What the phrase classifier is asked, in the order of its columns.
QUESTIONS = (KINDS, SINGLE_CLASSES, MULTI_CLASSES, TAGS, tuple(FORMS), TRAITS)
_GROUPS = [slice(*ends) for ends in pairwise(accumulate(map(len, QUESTIONS), initial=0))]
ROLES = (*PLAYERS, "batting_side", "fielding_side")

MOST_NUMBERS = 8
MOST_REFERENCES = 8
_NEARBY_WORDS = 14
_TRAILING_WORDS = 4


@dataclass(frozen=True, slots=True)
class Readers:
    """The classifiers that read text. Slots are asked twice: of a single ball, and of a set."""

    words: Classifier
    phrases: Classifier
    slots: Classifier
    roles: Classifier


@dataclass(frozen=True, slots=True)
class Figures:
    """Numbers, and for each kind, number and slot the probability that the number fills it."""

    values: Array
    slots: Array


@dataclass(frozen=True, slots=True)
class Phrase:
    report: Report
    span: range
    kinds: Array  # probabilities, like the next two
    single_classes: Array
    multi_classes: Array
    tags: Array  # log-odds
    forms: Array  # probabilities; several forms can give the same balls
    traits: Array
    inside: Figures
    before: Figures  # earlier in the sentence
    after: Figures
    references: list[Reference]  # in the phrase and around it
    named: list[int]  # for each name in the phrase, its players as bits
    roles: Array  # for each of PLAYERS, the probability of each player
    batting_side: Array  # evidence for each side
    told_side: int | None  # the batting side, where a set phrase gives it
    concepts: Array
    similarity: Array  # to each ball's commentary
    step: Step | None
    time: Time | None  # named in the phrase or just after it


def nearby_references(report: Report, span: range) -> list[Reference]:
    sentence = sentence_of(report, span)
    return [
        *report.references_in(sentence.start - REACH, span.start)[-6:],
        *report.references_in(span.start, span.stop)[:MOST_REFERENCES],
        *report.references_in(span.stop, sentence.stop)[:2],
    ]


def similarity(report: Report, span: range) -> Array:
    """Compare the phrase's own wording, without names or figures, with each ball's commentary."""
    return report.index.prose.similarity(
        report.stems[position]
        for position in span
        if report.symbols[position][:1].isalpha() and report.words.lower[position] not in STOP_WORDS
    )


def read_phrase(report: Report, span: range, readers: Readers) -> Phrase:
    alike = similarity(report, span)
    logits = readers.phrases.logits([phrase_cues(report, span, alike)])[0]
    chances = sigmoid(logits)
    kinds, singles, multis, _, forms, traits = (chances[group] for group in _GROUPS)

    references = nearby_references(report, span)
    roles, batting_side = np.zeros((len(PLAYERS), NOBODY + 1)), np.zeros(2)
    parts = sigmoid(readers.roles.logits(role_cues(report, span, references)))
    for ref, part in zip(references, parts, strict=True):
        for n, player in enumerate(ref.players):
            # Of two who share a surname, the one named last is the likelier.
            share = 1 if n == 0 or ref.how == "pair" else 0.6
            np.maximum(roles[:, player], share * part[: len(PLAYERS)], out=roles[:, player])
        if ref.side is not None:
            batting_side[ref.side] += (part[-2] - part[-1]) * (1 if ref.start in span else 0.3)

    sentence = sentence_of(report, span)
    reach = range(
        max(sentence.start, span.start - _NEARBY_WORDS),
        min(sentence.stop, span.stop + _NEARBY_WORDS),
    )
    groups = (
        report.numbers_in(span.start, span.stop)[:MOST_NUMBERS],
        report.numbers_in(reach.start, span.start)[-3:],
        report.numbers_in(span.stop, reach.stop)[:3],
    )
    inside, before, after = _figures(report, groups, readers.slots)
    steps = (
        report.steps_in(span.start, span.stop)
        or report.steps_in(reach.start, span.start)[::-1]
        or report.steps_in(span.stop, min(reach.stop, span.stop + 6))
    )
    clause_end = report.words.clause_end(span.stop, min(reach.stop, span.stop + _TRAILING_WORDS))
    times = report.times_in(span.start, clause_end)
    concepts = np.zeros(len(CONCEPTS), np.float32)
    concepts[list(chain(*report.concepts[span.start : span.stop]))] = 1
    names = (ref for ref in references if ref.start in span and ref.how == "name")
    return Phrase(
        report=report,
        span=span,
        kinds=kinds / kinds.sum(),
        single_classes=singles / singles.sum(),
        multi_classes=multis / multis.sum(),
        tags=logits[_GROUPS[QUESTIONS.index(TAGS)]],
        forms=forms,
        traits=traits,
        inside=inside,
        before=before,
        after=after,
        references=references,
        named=list(dict.fromkeys(sum(1 << player for player in ref.players) for ref in names)),
        roles=roles,
        batting_side=batting_side,
        told_side=told_side(report.words, references, span),
        concepts=concepts,
        similarity=alike,
        step=steps[0] if steps else None,
        time=times[0] if times else None,
    )


def _figures(
    report: Report, groups: Sequence[Sequence[Number]], reader: Classifier
) -> list[Figures]:
    numbers = list(chain(*groups))
    values = np.array([min(number.value, LARGEST) for number in numbers], np.int16)
    logits = reader.logits([number_cues(report, number) for number in numbers])
    slots = sigmoid(logits).reshape(len(numbers), 2, len(SLOTS)).swapaxes(0, 1)
    ends = pairwise(accumulate(map(len, groups), initial=0))
    return [Figures(values[start:stop], slots[:, start:stop]) for start, stop in ends]
