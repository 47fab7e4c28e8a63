"""Finding the phrases of a report that are worth linking."""

from dataclasses import dataclass

from linkd.linking.arrays import Array, sigmoid
from linkd.linking.report import Report

WORD_QUESTIONS = ("begins", "ends", "inside")
# Beginnings and ends are rare, so their log-odds are low even where they are right.
_MENTION_BONUS = 3.0
_INSIDE_WEIGHT = 0.35


@dataclass(frozen=True, slots=True)
class Mention:
    span: range
    strength: float  # the mean probability that its words lie within a mention


def find_mentions(report: Report, logits: Array) -> list[Mention]:
    """Choose the best spans that neither overlap nor cross a sentence, in one pass."""
    sentence = report.words.sentence
    closed, opened = 0.0, float("-inf")  # best scores with no span open, and with one open
    start = 0
    starts: list[int | None] = []  # of the span that ends at each word, on the best path there
    for position, (begins, ends, inside) in enumerate(logits.tolist()):
        fresh = closed + begins + _MENTION_BONUS
        if fresh > opened or sentence[position] != sentence[start]:
            opened, start = fresh, position
        opened += _INSIDE_WEIGHT * inside
        starts.append(start if opened + ends > closed else None)
        closed = max(closed, opened + ends)

    within = sigmoid(logits[:, WORD_QUESTIONS.index("inside")])
    mentions, position = [], len(starts) - 1
    while position >= 0:
        first = starts[position]
        if first is not None:
            if span := report.words.trimmed(range(first, position + 1)):
                mentions.append(Mention(span, float(within[span.start : span.stop].mean())))
            position = first
        position -= 1
    return mentions[::-1]
