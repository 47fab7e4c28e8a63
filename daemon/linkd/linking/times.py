"""Days and sessions of a Test: "on day three", "the final session", "after lunch", "on Friday".

Only crawled commentary says when a ball was bowled, so no labelled match can teach these.
"""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from linkd.linking.arrays import Array
from linkd.linking.candidates import Candidates
from linkd.linking.index import MatchIndex
from linkd.linking.numbers import Number
from linkd.linking.text import Words

ANY = 0
SESSIONS = ("morning", "afternoon", "evening")
_BESIDE_BREAKS = {
    ("before", "lunch"): 1,
    ("after", "lunch"): 2,
    ("before", "tea"): 2,
    ("after", "tea"): 3,
}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_LAST = ("last", "final")
_TIME_ODDS = 3.0
_PERIOD_ODDS = 5.0
_CLOSE_ODDS = 1.5


@dataclass(frozen=True, slots=True)
class Time:
    """The day and the session count from 1; either may be ANY."""

    position: int
    day: int
    session: int

    def covers(self, index: MatchIndex) -> Array:
        """Say of each ball whether it was bowled then."""
        days, sessions = (index.candidates[name][: index.size] for name in ("day", "session"))
        return np.asarray(
            ((self.day == ANY) | (days == self.day))
            & ((self.session == ANY) | (sessions == self.session))
        )


def read_times(words: Words, numbers: list[Number], index: MatchIndex) -> list[Time]:
    days = index.days
    if days < 2:
        return []
    start = date.fromisoformat(index.match.dates[0])
    weekdays = {_WEEKDAYS[(start + timedelta(n)).weekday()]: n + 1 for n in range(min(days, 7))}
    values = {number.position: number.value for number in numbers}
    times: list[Time] = []
    for position, word in enumerate(words.lower):
        before, day, session = words.at(position - 1), ANY, ANY
        counted = values.get(position - 1, ANY) if before not in ("one", "two", "three") else ANY
        if word == "day":
            day = days if before in _LAST else counted or values.get(position + 1, ANY)
        elif word in SESSIONS:
            day, session = days if before in _LAST else counted, SESSIONS.index(word) + 1
        elif word == "session":
            session = len(SESSIONS) if before in _LAST else counted
        else:
            day, session = weekdays.get(word, ANY), _BESIDE_BREAKS.get((before, word), ANY)
        if not (day or session):
            continue
        if times and position - times[-1].position <= 4:  # "after lunch on the third day"
            earlier = times.pop()
            day, session = day or earlier.day, session or earlier.session
        times.append(Time(position, day, session))
    return [time for time in times if time.covers(index).any()]


def timeliness(index: MatchIndex, time: Time | None, span: range, candidates: Candidates) -> Array:
    """Return the log-odds, set by hand, that days and sessions add to each candidate."""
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
