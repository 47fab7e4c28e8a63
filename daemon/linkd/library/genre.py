"""Whether a text tells of play in a cricket match at all."""

import re
from collections import Counter

from linkd.library.claims import Reading


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_WORD = re.compile(r"[a-z]+|\d+")
_CRICKET = _words(
    """allrounder batsman batsmen batted batter batters batting bouncer boundaries bowled
    bowler bowlers bowling byes cricket crease fours innings lbw legspinner midwicket odi
    offspinner openers overs powerplay seamer seamers sixes spinner spinners stump stumped
    stumps wicket wicketkeeper wickets wkts yorker"""
)
_PROSE = _words("""the a an and to of in was with for his her their as but had by on at""")
_PAST = _words("""was were had took made came went gave hit fell got put lost won""")
_FUTURE = _words(
    """will ll is are has have can may might must should likely probable possible expected
    expect hope hopes hoping upcoming tomorrow preview"""
)
_BALL_BY_BALL = re.compile(r"\w to [A-Z][\w' -]{1,30}, (?:no run|\d runs?|FOUR|SIX|OUT)\b")
_SCORE_LINE_LENGTH = 400


def objection(reading: Reading) -> str:
    """Why this is not a cricket report, or "" if it may be one."""
    words = Counter(_WORD.findall(reading.text.lower()))
    total = words.total()
    scores = sum(claim.kind in ("score", "margin") for claim in reading.claims)
    cricket = [words[word] for word in _CRICKET if word in words]
    is_score_line = len(reading.text) < _SCORE_LINE_LENGTH and scores >= 2
    if not is_score_line and (len(cricket) < 2 or sum(cricket) < total / 250):
        return "This does not read like a report of cricket."
    numbers = sum(count for word, count in words.items() if word.isdigit())
    prose = sum(words[word] for word in _PROSE)
    if not is_score_line and (numbers > prose or prose < total / 10):
        return "This is a scorecard or a list, not a report."
    if len(_BALL_BY_BALL.findall(reading.text)) > max(5, total / 150):
        return "This is commentary, not a report."
    past = sum(n for word, n in words.items() if word in _PAST or word.endswith("ed"))
    if sum(words[word] for word in _FUTURE) > 0.5 * past + 1:
        return "This looks ahead to a match, and reports none."
    return ""
