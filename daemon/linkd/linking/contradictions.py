"""What a phrase plainly rules out, and the ranker would still accept as nearly right.

Unlike `rules`, these odds play no part in the shortlist, so changing them needs no new model.
"""

import re

import numpy as np

from linkd.linking.arrays import Array
from linkd.linking.candidates import FORM_NUMBERS, SINGLE, Candidates
from linkd.linking.phrase import Phrase
from linkd.linking.squad import NOBODY
from linkd.linking.strangers import strangers_credit

_ODDS = 7.0
_STREAK_ODDS = 3.0
_PLAINLY_APART = 3  # balls; reporters overlook one
_STREAK = re.compile(
    r"(?:consecutive|successive|back (?:- )?to (?:- )?back) (?:fours|sixes|boundaries|balls|deliv)"
    r"|(?:fours|sixes|boundaries|balls|deliveries) (?:in a row|in succession|on the trot)"
)
_MARGIN_WORDS = 6  # between a result and its margin
_MARGIN_UNITS = ("run", "runs", "wicket", "wickets")
_RESULT_NOUNS = frozenset({"win", "victory", "defeat", "loss"})
_RESULTS = _RESULT_NOUNS | {"won", "beat", "beaten", "defeated", "lost", "thrashed", "crushed"}


def contradiction_odds(phrase: Phrase, candidates: Candidates) -> Array:
    """Return log-odds to add to the ranker's scores."""
    odds = _streak_odds(phrase, candidates)
    for check in (_somebody_elses, _another_result):
        if (misfits := check(phrase, candidates)) is not None:
            odds -= _ODDS * misfits
    return odds


def _streak_odds(phrase: Phrase, candidates: Candidates) -> Array:
    """Move the chances of "successive fours" from scattered balls to those that came in a row."""
    words, span = phrase.report.words, phrase.span
    if not _STREAK.search(" ".join(words.lower[span.start : span.stop])):
        return np.zeros(len(candidates))
    size = candidates["size"]
    are_events = (candidates["boundaries"] == size) | (candidates["wickets"] == size)
    # A player's own balls are in a row across the end of an over.
    between = np.minimum(*(np.abs(candidates[fact] - size) for fact in ("span_balls", "own_span")))
    fits = (between == 0) & (size > 1)
    for name in phrase.named:
        fits &= (candidates.people[0] & np.uint64(name)) != 0
    lost = _ODDS * np.minimum(between / _PLAINLY_APART, 1)
    return np.asarray(are_events * (_STREAK_ODDS * fits - lost))


def _somebody_elses(phrase: Phrase, candidates: Candidates) -> Array | None:
    """Mark what is a player's, where the phrase credits a name that is not that player's.

    An unknown name may still be a nickname, of a player whose figures these are or of a side.
    """
    if not (credit := strangers_credit(phrase.report, phrase.span)):
        return None
    called = phrase.report.index.squad.could_be_called(credit.name)
    batter, bowler = candidates["batter"], candidates["bowler"]
    is_set = candidates["form"] != SINGLE

    def quoted(of_set: str, of_ball: str) -> Array:
        return np.isin(np.where(is_set, candidates[of_set], candidates[of_ball]), credit.figures)

    is_batters = called[batter] & (quoted("runs", "batter_runs") | quoted("mark", "batter_mark"))
    is_bowlers = called[bowler] & (
        quoted("conceded", "bowler_runs") | quoted("taken", "bowler_wickets")
    )
    is_sides = (~is_set | (candidates["form"] == FORM_NUMBERS["over"])) & quoted("total", "score")
    is_nickname = is_batters | is_bowlers | (credit.may_be_side & is_sides)
    return np.asarray(((batter != NOBODY) | (bowler != NOBODY)) & ~is_nickname)


def _another_result(phrase: Phrase, candidates: Candidates) -> Array | None:
    """Mark every single ball, where the phrase is a result by a margin that is not this match's."""
    margins = _margins(phrase)
    if not margins:
        return None
    index = phrase.report.index
    # Rain can make the declared margin differ from the one that the balls give.
    declared = map(int, re.findall(r"\b[0-9]{1,4}\b", index.match.result))
    if margins & {*declared, int(index.candidates["margin"][index.size - 1])}:
        return None
    return np.asarray(candidates["form"] == SINGLE)


def _margins(phrase: Phrase) -> set[int]:
    """Read "won by 43 runs" and "a six-wicket win". A phrase may stop short of its margin."""
    words, span = phrase.report.words, phrase.span
    stop = words.clause_end(span.stop, span.stop + _MARGIN_WORDS)
    margins = set()
    for number in phrase.report.numbers_in(span.start, stop):
        at = number.position
        if words.at(at - 1) == "by" and words.at(at + 1) in _MARGIN_UNITS:
            lead = words.lower[max(at - 1 - _MARGIN_WORDS, 0) : min(at, span.stop)]
            is_margin = not _RESULTS.isdisjoint(lead)
        else:
            is_unit = words.at(at + 1) == "-" and words.at(at + 2) in _MARGIN_UNITS
            is_margin = is_unit and words.at(at + 3) in _RESULT_NOUNS and at in span
        if is_margin:
            margins.add(number.value)
    return margins
