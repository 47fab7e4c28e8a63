"""Days and sessions of a Test: "on day three", "the final session", "on Friday"."""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from linkd.linking.arrays import Array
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
