"""Figures that a report credits to somebody who is in neither squad."""

import re
from dataclasses import dataclass

from spacy.lang.en.stop_words import STOP_WORDS

from linkd.linking.lexicon import is_cricket_word
from linkd.linking.report import Report

_WORDS_READ = 10
_LONGEST_NAME = 4  # words
# Matched against a report's symbols, up to the number.
_CREDITED = re.compile(
    r"@other (?P<link>|\( |'s (?:unbeaten )?"
    r"|(?:had |who )?(?:made|scored|hit|struck|smashed|took|claimed|bagged|grabbed|returned"
    r"|picked up|(?:finished|ended) (?:with|on)|(?:top - scored|chipped in) with"
    r"|(?:fell|was (?:out|run out|dismissed|bowled|caught|stumped|lbw)) for)"
    r" (?:an? \w+ |figures of )?)$"
)
_LISTING = ("(", ",", ";", "and")
_JOINTS = ("for", "-", "/")
# After these, a name is a place, an opponent or a trophy.
_GOVERNING = frozenset(
    {"a", "an", "the", "his", "her", "their", "'s", "at", "in", "on", "of", "for", "against"}
    | {"since", "last", "this", "next"}
)
_TIME = re.compile(r"\w+day")


@dataclass(frozen=True, slots=True)
class Credit:
    name: list[str]
    figures: list[int]
    may_be_side: bool  # not after "was stumped for"


def strangers_credit(report: Report, span: range) -> Credit | None:
    """Return the unknown name that owns the phrase's first number, if one does."""
    words, symbols = report.words, report.symbols
    numbers = report.numbers_in(span.start, span.stop)
    if not numbers or numbers[0].style not in ("digits", "words"):
        return None
    at = numbers[0].position
    found = _CREDITED.search(" ".join([*symbols[max(at - _WORDS_READ, 0) : at], ""]))
    if not found:
        return None
    start = stop = at - len(found["link"].split())
    while start and symbols[start - 1] == "@other" and stop - start < _LONGEST_NAME:
        start -= 1
    name, lead = words.lower[start:stop], words.at(start - 1)
    ends_known_name = any(ref.stop == start for ref in report.references_in(start - 4, start))
    if ends_known_name or lead in _GOVERNING or any(map(_is_ordinary, name)):
        return None
    # With no verb, only a score line tells "Smith 50" from "Given 50".
    is_score = bool(numbers[1:]) and numbers[1].position == at + 2 and words.at(at + 1) in _JOINTS
    if not (found["link"] or lead in _LISTING or is_score):
        return None
    figures = [number.value for number in numbers[:2]]
    return Credit(name, figures, may_be_side=not found["link"].startswith("was"))


def _is_ordinary(word: str) -> bool:
    return word in STOP_WORDS or is_cricket_word(word) or bool(_TIME.fullmatch(word))
