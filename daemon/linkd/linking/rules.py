"""Log-odds set by hand, for what the labels cannot teach.

Only crawled commentary says on which day a ball was bowled, and few labelled phrases name a
ball by its place in an over.
"""

from itertools import pairwise

import numpy as np

from linkd.linking.arrays import Array
from linkd.linking.candidates import SINGLE, Candidates
from linkd.linking.phrase import Phrase

_ADDRESS_ODDS = 5.0
_TIME_ODDS = 3.0
_PERIOD_ODDS = 5.0
_CLOSE_ODDS = 1.5
_FROM_THE_END = ("last", "final", "penultimate")


def rule_odds(phrase: Phrase, candidates: Candidates) -> Array:
    return np.add(_timeliness(phrase, candidates), _address(phrase, candidates), dtype=np.float32)


def _timeliness(phrase: Phrase, candidates: Candidates) -> Array:
    index, time, span = phrase.report.index, phrase.time, phrase.span
    first, last = candidates["first"], candidates["last"]
    odds = np.zeros(len(candidates), np.float32)
    if index.days > 1:  # of the balls that share a score, reports quote the one at the close
        days = index.candidates["day"][: index.size]
        odds += _CLOSE_ODDS * (first == last) * (np.diff(days, append=days[-1]) > 0)[last]
    if time is not None:
        bowled = np.append(0, time.covers(index).cumsum())
        share = (bowled[last + 1] - bowled[first]) / (last + 1 - first)
        if time.position in span:
            is_period = np.array([entity.is_period for entity in candidates.entities])
            odds += _PERIOD_ODDS * is_period - _TIME_ODDS * (share < 1)
        else:
            odds -= _TIME_ODDS * (share == 0)
    return odds


def _address(phrase: Phrase, candidates: Candidates) -> Array:
    """Favour the ball that "the fifth ball of the tenth over" names."""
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
