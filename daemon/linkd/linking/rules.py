"""Log-odds set by hand, for what the labels cannot teach.

Only crawled commentary says on which day a ball was bowled, and few labelled phrases name a
ball by a count alone.
"""

from itertools import pairwise

import numpy as np

from linkd.linking.arrays import Array
from linkd.linking.candidates import SINGLE, Candidates
from linkd.linking.phrase import Phrase

_COUNT_ODDS = 5.0
_TIME_ODDS = 3.0
_PERIOD_ODDS = 6.5
_CLOSE_ODDS = 1.5
_FROM_THE_END = ("last", "final", "penultimate")
_LEAD_WORDS = 5  # a longer phrase is mostly about something else
_LOSING = ("lose", "loses", "losing", "lost")
_PASSING = ("passed", "crossed", "reached", "past", "passing")


def rule_odds(phrase: Phrase, candidates: Candidates) -> Array:
    odds = _timeliness(phrase, candidates)
    for counted in (_place_in_over, _nth_wicket, _side_landmark):
        if (fits := counted(phrase, candidates)) is not None:
            odds += _COUNT_ODDS * (fits & (candidates["form"] == SINGLE))
    return odds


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


def _place_in_over(phrase: Phrase, candidates: Candidates) -> Array | None:
    """Mark the ball that "the fifth ball of the tenth over" names."""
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
        return np.asarray((candidates["ball"] == place) & (candidates[counted] == over.value))
    return None


def _nth_wicket(phrase: Phrase, candidates: Candidates) -> Array | None:
    """Mark the ball on which a side "lost their third wicket"."""
    words, span = phrase.report.words, phrase.span
    for number in phrase.report.numbers_in(span.start, span.stop):
        at = number.position
        is_lost = words.at(at - 2) in _LOSING or words.at(at + 2) == "fell"
        if number.style == "ordinal" and words.at(at + 1) == "wicket" and is_lost:
            fits = (candidates["is_wicket"] > 0) & (candidates["fallen"] == number.value)
            return _on_side(fits, candidates, phrase.told_side)
    return None


def _side_landmark(phrase: Phrase, candidates: Candidates) -> Array | None:
    """Mark the ball with which a side "passed 200"."""
    words, span = phrase.report.words, phrase.span
    sides = {ref.stop: ref.side for ref in phrase.references if ref.how == "team"}
    for number in phrase.report.numbers_in(span.start, span.stop):
        at = number.position
        is_a_sides = at - 1 in sides or words.at(at - 2) in ("total", "score")
        is_bare = words.at(at + 1) not in ("for", "-", "/") and at - span.start <= _LEAD_WORDS
        if is_a_sides and words.at(at - 1) in _PASSING and is_bare:
            return _on_side(candidates["team_mark"] == number.value, candidates, sides.get(at - 1))
    return None


def _on_side(fits: Array, candidates: Candidates, side: int | None) -> Array:
    return fits if side is None else fits & (candidates["side"] == side)
