"""Whether a text tells of play in a cricket match at all."""

import re
from collections import Counter

from linkd.library.claims import Reading

_WORD = re.compile(r"[a-z]+|\d+")
# Baseball has batters, runs and innings too, so those are not here.
_CRICKET = re.compile(
    r"all-?rounder|batsm[ae]n|bouncer|bowl(?:ed|ers?|ing)|cricket|crease|fours|lbw|(?:mid)?wickets?"
    r"|wkts?|odis?|overs|seamers?|sixes|(?:leg|off)?spinners?|stump(?:s|ed)?|wicketkeeper|yorker"
)
_PROSE = re.compile(r"the|an?|and|to|of|in|was|with|for|his|her|their|as|but|had|by|on|at")
_PLAY = re.compile(
    r"was|were|bowled|caught|dismissed|lbw|stumped|trapped|edged|smashed|struck|hit|scored|took"
    r"|made|added|fell|removed|drove|pulled|swept|finished|reached|chased|posted|lost|managed"
)
_PROSPECT = re.compile(
    r"will|ll|(?:un)?likely|probable|possible|expected|hop(?:es?|ing)|must|should|may|tomorrow"
    r"|upcoming|preview"
)
_BALL_BY_BALL = re.compile(r"\w to [A-Z][\w' -]{1,30}, (?:no run|\d runs?|FOUR|SIX|OUT)\b")
_CRICKET_SCORE = re.compile(r"\d for \d|\d (?:runs?|wickets?)\b| wickets\b", re.IGNORECASE)
_LEAD_LENGTH = 400  # characters
# Of words of prospect to words of play: 97 reports in 100 stay under 0.3, and previews pass 0.6.
_MOST_PROSPECT = 0.45


def objection(reading: Reading) -> str:
    """Why this is not a cricket report, or "" if it may be one."""
    words = Counter(_WORD.findall(reading.text.lower()))
    total = words.total()

    def count(pattern: re.Pattern[str]) -> int:
        return sum(times for word, times in words.items() if pattern.fullmatch(word))

    leads_with_scores = _leads_with_scores(reading)
    if leads_with_scores and len(reading.text) < _LEAD_LENGTH:
        return ""
    if not leads_with_scores and count(_CRICKET) < max(2, total / 300):
        return "This does not read like a report of cricket."
    numbers = sum(times for word, times in words.items() if word.isdigit())
    if count(_PROSE) < max(numbers, total / 10):
        return "This is a scorecard or a list, not a report."
    if len(_BALL_BY_BALL.findall(reading.text)) > max(5, total / 150):
        return "This is commentary, not a report."
    if not leads_with_scores and count(_PROSPECT) > _MOST_PROSPECT * (count(_PLAY) + 1):
        return "This looks ahead to a match, and reports none."
    return ""


def _leads_with_scores(reading: Reading) -> bool:
    lead = [claim for claim in reading.claims if claim.at < _LEAD_LENGTH]
    scores = [claim for claim in lead if claim.kind in ("score", "margin")]
    return (
        len(scores) >= 2
        and any(claim.kind != "margin" and claim.runs >= 50 for claim in lead)
        and bool(_CRICKET_SCORE.search(reading.text, 0, _LEAD_LENGTH))
    )
