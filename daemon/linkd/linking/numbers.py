"""The numbers of a report, in digits or words, and the steps in time that they express."""

import re
from dataclasses import dataclass
from typing import Literal

from linkd.linking.text import Words

# Values are whole numbers, so "18.5" (overs) is stored apart from them, as DECIMAL + 185.
DECIMAL = 10_000

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_ORDINAL_UNITS = (
    "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
ORDINAL_WORDS = _ORDINAL_UNITS.split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_CARDINALS = {word: n for n, word in enumerate(_UNITS.split())} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
_ORDINALS = {word: n for n, word in enumerate(ORDINAL_WORDS)}
_IMPLIED = {
    **dict.fromkeys(("duck", "nought", "blob", "wicketless"), 0),
    **dict.fromkeys(("single", "opening", "last", "final", "golden", "solitary"), 1),
    **dict.fromkeys(("penultimate", "pair", "couple", "brace", "twice", "both", "double"), 2),
    **dict.fromkeys(("thrice", "trio", "trick", "triple"), 3),
    **dict.fromkeys(("century", "hundred", "ton", "centuries", "hundreds", "tons"), 100),
    "fifties": 50,
    "fifer": 5,
    "dozen": 12,
}
_CENTURIES = {"half": 50, "double": 200, "triple": 300}
_DIGITS = re.compile(r"([0-9]{1,4})(?:(st|nd|rd|th)|\.([0-9])|s|no|\*)?")
_BALL_WORDS = frozenset({"ball", "balls", "delivery", "deliveries"})
_OVER_WORDS = frozenset({"over", "overs"})

Style = Literal["digits", "words", "ordinal", "decimal", "implied"]


@dataclass(frozen=True, slots=True)
class Number:
    """`position` is the number's last word."""

    position: int
    value: int
    style: Style


@dataclass(frozen=True, slots=True)
class Step:
    """A move from the event told before: "two balls later", "the same over"."""

    position: int
    unit: Literal["ball", "over"]
    count: int


def read_numbers(words: Words) -> list[Number]:
    numbers: list[Number] = []
    for position, word in enumerate(words.lower):
        number = _number(words, position, word)
        if number is None:
            continue
        joined = position - 1 - (words.at(position - 1) == "-")
        lead = words.at(joined)
        if number.value == 100 and number.style == "implied" and lead in _CENTURIES:
            number = Number(position, _CENTURIES[lead], "implied")
        elif word.isalpha() and 0 < number.value < 10 and _CARDINALS.get(lead, 0) >= 20:
            number = Number(position, _CARDINALS[lead] + number.value, number.style)
        else:
            joined = -1
        if numbers and numbers[-1].position == joined:
            numbers.pop()
        numbers.append(number)
    return numbers


def _number(words: Words, position: int, word: str) -> Number | None:
    if digits := _DIGITS.fullmatch(word):
        if digits[3]:
            return Number(position, DECIMAL + int(digits[1] + digits[3]), "decimal")
        return Number(position, int(digits[1]), "ordinal" if digits[2] else "digits")
    if word in _CARDINALS:
        return Number(position, _CARDINALS[word], "words")
    if word in _ORDINALS:
        is_fielder = {"man", "slip", "umpire"} & {words.at(position + 1), words.at(position + 2)}
        return None if is_fielder else Number(position, _ORDINALS[word], "ordinal")
    return Number(position, _IMPLIED[word], "implied") if word in _IMPLIED else None


def read_steps(words: Words, numbers: list[Number]) -> list[Step]:
    values = {number.position: number.value for number in numbers}
    steps = []
    for position, word in enumerate(words.lower):
        if word not in _BALL_WORDS and word not in _OVER_WORDS:
            continue
        lead = position - 1 - (words.at(position - 1) in ("-", "of"))
        before, after = words.at(lead), words.at(position + 1)
        if after in ("later", "earlier") or (after == "after" and lead in values):
            count = values.get(lead, 1) * (-1 if after == "earlier" else 1)
        elif before in ("next", "following", "subsequent", "previous"):
            # A bowler's next over is the next but one.
            own = word in _OVER_WORDS and words.at(lead - 1) in ("his", "her", "'s")
            count = (2 if own else 1) * (-1 if before == "previous" else 1)
        elif word == "over" and before in ("same", "that", "the"):
            count = 0
        else:
            continue
        steps.append(Step(position, "ball" if word in _BALL_WORDS else "over", count))
    return steps
