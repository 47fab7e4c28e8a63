"""A report read once against its match: words, people, numbers and concepts."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from linkd.linking.candidates import FORM_NUMBERS
from linkd.linking.index import MatchIndex
from linkd.linking.lexicon import CONCEPT_TERMS, DICTIONARY_TERMS, look_up, stem
from linkd.linking.numbers import Number, Step, read_numbers, read_steps
from linkd.linking.references import Reference, proper_nouns, read_references
from linkd.linking.squad import NOBODY
from linkd.linking.text import read_words

Item = TypeVar("Item")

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
        self.hints = self._hints()
        self.quoted = self._quoted()

    def references_in(self, start: int, stop: int) -> Sequence[Reference]:
        return _between(self.references, self._reference_starts, start, stop)

    def numbers_in(self, start: int, stop: int) -> Sequence[Number]:
        return _between(self.numbers, self._number_positions, start, stop)

    def steps_in(self, start: int, stop: int) -> Sequence[Step]:
        return _between(self.steps, self._step_positions, start, stop)

    def _hints(self) -> dict[int, list[str]]:
        """Say of each number which lines of the scorecard it equals."""
        table = self.index.candidates
        lines = defaultdict[int, list[tuple[str, int]]](list)
        for form, figure, owner in (
            ("innings", "score", "batter"),
            ("innings", "margin", "batter"),
            ("innings", "balls_left", "batter"),
            ("batting", "runs", "batter"),
            ("batting", "mark", "batter"),
            ("bowling", "conceded", "bowler"),
            ("bowling", "taken", "bowler"),
            ("stand", "total", "batter"),
            ("stand", "total", "partner"),
            ("stand", "score", ""),
        ):
            chosen = table["form"] == FORM_NUMBERS[form]
            players = table[owner][chosen].tolist() if owner else [NOBODY] * int(chosen.sum())
            for value, player in zip(table[figure][chosen].tolist(), players, strict=True):
                lines[value].append((f"{form}.{figure}", player))
        hints = {}
        for number in self.numbers:
            near = self.references_in(number.position - 20, number.position + 6)
            players = [NOBODY, *(player for ref in near for player in ref.players)]
            hints[number.position] = sorted({n for n, p in lines[number.value] if p in players})
        return hints

    def _quoted(self) -> list[bool]:
        quoted, is_open, paragraph = [], False, 0
        for word, number in zip(self.words.lower, self.words.paragraph, strict=True):
            is_open = (is_open and number == paragraph) != (word == '"')
            paragraph = number
            quoted.append(is_open)
        return quoted


def _between(items: Sequence[Item], positions: list[int], start: int, stop: int) -> Sequence[Item]:
    return items[bisect_left(positions, start) : bisect_left(positions, stop)]
