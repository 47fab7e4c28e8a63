"""Balls named by their place: "the fifth ball of the tenth over".

The labels have too few of these to learn from, and the reading is certain, so it is a rule.
"""

from itertools import pairwise

import numpy as np

from linkd.linking.arrays import Array
from linkd.linking.candidates import SINGLE, Candidates
from linkd.linking.phrase import Phrase

_ADDRESS_ODDS = 4.0
_FROM_THE_END = ("last", "final", "penultimate")


def addressed(phrase: Phrase, candidates: Candidates) -> Array:
    """Return the log-odds that an address in the phrase adds to each candidate."""
    words, span = phrase.report.words, phrase.span
    numbers = phrase.report.numbers_in(span.start, span.stop)
    for ball, over in pairwise(numbers):
        between = words.lower[ball.position + 1 : min(ball.position + 4, over.position)]
        if between not in (["ball", "of", "the"], ["delivery", "of", "the"]):
            continue
        if over.position - ball.position > 6 or words.at(over.position + 1) != "over":
            continue
        per_over = phrase.report.index.match.balls_per_over
        place = (
            per_over + 1 - ball.value if words.at(ball.position) in _FROM_THE_END else ball.value
        )
        counted = "overs_from_end" if words.at(over.position) in _FROM_THE_END else "over"
        fits = (candidates["ball"] == place) & (candidates[counted] == over.value)
        return np.asarray(_ADDRESS_ODDS * (fits & (candidates["form"] == SINGLE)))
    return np.zeros(len(candidates))
