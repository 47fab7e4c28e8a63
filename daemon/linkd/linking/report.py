"""A report read once against its match: words, people, numbers and concepts."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import TypeVar

from linkd.linking.index import MatchIndex
from linkd.linking.lexicon import CONCEPT_TERMS, DICTIONARY_TERMS, look_up, stem
from linkd.linking.numbers import Number, Step, read_numbers, read_steps
from linkd.linking.references import Reference, proper_nouns, read_references
from linkd.linking.text import read_words
from linkd.linking.times import Time, read_times

Item = TypeVar("Item")

_PAIRED_WORDS = 5
_SIZES = (0, 1, 2, 3, 4, 5, 6, 7, 11, 21, 50, 51, 100, 101, 200, 1800)


class Report:
    """Spans are ranges of word positions.

    `symbols` are the words with what is particular to this match taken out ("@name made #21"),
    so that what is learned from one match holds for the next.
    """

    def __init__(self, index: MatchIndex, text: str) -> None:
        self.index = index
        self.words = words = read_words(text)
        proper = proper_nouns(words, index.squad)
        self.references = read_references(words, proper, index.match, index.squad)
        self.numbers = read_numbers(words)
        self.steps = read_steps(words, self.numbers)
        self._times = read_times(words, self.numbers, index)
        self._time_positions = [time.position for time in self._times]
        self.stems = [stem(word) for word in words.lower]
        self.concepts = look_up(self.stems, CONCEPT_TERMS)
        self.dictionaries = look_up(self.stems, DICTIONARY_TERMS)
        self._reference_starts = [reference.start for reference in self.references]
        self._number_positions = [number.position for number in self.numbers]
        self._step_positions = [step.position for step in self.steps]

        self.symbols = [
            "@other" if name else w for w, name in zip(words.lower, proper, strict=True)
        ]
        for ref in self.references:
            if ref.how in ("name", "namesake", "team"):
                self.symbols[ref.start : ref.stop] = [f"@{ref.how}"] + [""] * (
                    ref.stop - ref.start - 1
                )
        for number in self.numbers:
            if number.style in ("digits", "decimal"):
                size = _SIZES[bisect_left(_SIZES, number.value + 1) - 1]
                self.symbols[number.position] = f"#{size if number.style == 'digits' else '.'}"
            elif number.style == "ordinal" and number.value > 2:
                self.symbols[number.position] = "#th" if number.value <= 10 else "#teenth"
        self.hints = {number.position: self._hints(number) for number in self.numbers}
        self.quoted = self._quoted()

    def references_in(self, start: int, stop: int) -> Sequence[Reference]:
        return _between(self.references, self._reference_starts, start, stop)

    def numbers_in(self, start: int, stop: int) -> Sequence[Number]:
        return _between(self.numbers, self._number_positions, start, stop)

    def steps_in(self, start: int, stop: int) -> Sequence[Step]:
        return _between(self.steps, self._step_positions, start, stop)

    def times_in(self, start: int, stop: int) -> Sequence[Time]:
        return _between(self._times, self._time_positions, start, stop)

    def _hints(self, number: Number) -> list[str]:
        position, hints = number.position, self.index.hints
        near = self.references_in(position - 20, position + 6)
        found = hints.alone(number.value, [player for ref in near for player in ref.players])
        for other in self.numbers_in(position - _PAIRED_WORDS, position + _PAIRED_WORDS + 1):
            if other is not number and "implied" not in (number.style, other.style):
                found += hints.together(number.value, other.value)
        return found

    def _quoted(self) -> list[bool]:
        quoted, is_open, paragraph = [], False, 0
        for word, number in zip(self.words.lower, self.words.paragraph, strict=True):
            is_open = (is_open and number == paragraph) != (word == '"')
            paragraph = number
            quoted.append(is_open)
        return quoted


def _between(items: Sequence[Item], positions: list[int], start: int, stop: int) -> Sequence[Item]:
    return items[bisect_left(positions, start) : bisect_left(positions, stop)]
