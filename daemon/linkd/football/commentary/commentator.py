"""Chooses which events to speak of, and in what words, without ever looking ahead."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from linkd.football.commentary.names import SPOKEN_ROLES, player_name, team_name
from linkd.football.commentary.phrases import ESSENTIAL, PHRASES, Phrases
from linkd.football.events import Event, Kind
from linkd.football.learned.roles import LineUp
from linkd.football.recognise import Recognition
from linkd.football.tracking import AWAY, HOME, Tracking

_WORDS_PER_S = 3.5
# By importance: the silence that must go before a line. Negative values cut the last line short.
_SILENCE_S = {1: 16.0, 2: 10.0, 3: 5.0, 4: 2.5, 5: 0.5, 6: 0.0, 7: -1.5, 8: -math.inf}
_SAME_WORDS_S = 900.0
# After a goal, the ball is only being fetched.
_CELEBRATION_S = 10.0
# A role is spoken once a player has held it for ten minutes of line-ups, and for most of his time.
_SETTLED_LINE_UPS = 60
_SETTLED_SHARE = 0.75
_ROLE_AGAIN_S = 1800.0
_WORTH_FOLLOWING_UP = 5
# By the manner of an event after which the score is no longer certain.
_CAVEATS = {"joined": "since we joined", "inferred": "by our count"}
_SLOT = re.compile(r"\{(\w+)\}")
_SENTENCE_START = re.compile(r"(^|[.!] )(the |number )")


@dataclass(frozen=True, slots=True)
class Line:
    """Said at the event's frame. `score` is the score once it is said, and may need a `caveat`."""

    event: Event
    text: str
    importance: int
    score: tuple[int, int]
    caveat: str

    @property
    def duration_s(self) -> float:
        return len(self.text.split()) / _WORDS_PER_S


def commentate(tracking: Tracking, recognition: Recognition) -> Iterator[Line]:
    commentator = _Commentator(tracking)
    line_ups = iter(recognition.line_ups)
    coming = next(line_ups, None)
    for frame, events in groupby(recognition.events, lambda event: event.frame):
        while coming and coming.frame <= frame:
            commentator.learn(coming)
            coming = next(line_ups, None)
        worded = [event for event in events if (event.kind, event.manner) in PHRASES]
        for event in sorted(worded, key=lambda event: -_phrases(event).importance):
            if line := commentator.consider(event):
                yield line


def _phrases(event: Event) -> Phrases:
    return PHRASES[event.kind, event.manner]


class _Commentator:
    def __init__(self, tracking: Tracking) -> None:
        self._tracking = tracking
        self._score = [0, 0]
        self._doubts: dict[str, str] = {}
        self._roles: dict[int, str | None] = {}
        self._roles_held: dict[int, Counter[str]] = defaultdict(Counter)
        self._last: Line | None = None
        # When each sort of event, each template and each sentence was last used.
        self._used: dict[object, float] = {}

    def learn(self, line_up: LineUp) -> None:
        for player, code in line_up.roles.items():
            role, held = SPOKEN_ROLES[code], self._roles_held[player]
            held[role] += 1
            settled = held[role] >= max(_SETTLED_LINE_UPS, _SETTLED_SHARE * held.total())
            self._roles[player] = role if settled else None

    def consider(self, event: Event) -> Line | None:
        self._score[event.team] += {Kind.GOAL: 1, Kind.NO_GOAL: -1}.get(event.kind, 0)
        if event.manner in _CAVEATS:
            self._doubts[event.manner] = _CAVEATS[event.manner]
        now, phrases = float(self._tracking.time[event.frame]), _phrases(event)
        essential = phrases.importance == ESSENTIAL
        topic = (event.kind, event.manner, event.team)
        if not essential and (self._since(topic, now) < phrases.rest_s or not self._is_free(event)):
            return None
        wordings = self._wordings(event, now)
        fresh = [pair for pair in wordings if self._since(pair[1], now) >= _SAME_WORDS_S]
        if not (choices := fresh or (wordings if essential else [])):
            return None
        template, text = choices[0]
        self._used.update(dict.fromkeys((topic, template, text), now))
        if "{role}" in template:
            self._used["role", event.player] = now
        score = self._score[HOME], self._score[AWAY]
        self._last = Line(event, text, phrases.importance, score, ", ".join(self._doubts.values()))
        return self._last

    def _since(self, what: object, now: float) -> float:
        return now - self._used.get(what, -math.inf)

    def _is_free(self, event: Event) -> bool:
        """Tell whether the last line has left enough of a pause for one of this importance."""
        if self._last is None:
            return True
        last, importance = self._last, _phrases(event).importance
        elapsed = self._tracking.between(last.event.frame, event.frame)
        if last.event.kind == Kind.GOAL and last.event.manner in ("seen", "deflected"):
            return elapsed >= _CELEBRATION_S
        if last.event.kind == Kind.PASS_AIMED and last.event.start == event.start:
            # How the pass just described turned out is news only if it matters or went wrong.
            return importance >= _WORTH_FOLLOWING_UP or event.kind != Kind.PASS
        needed = _SILENCE_S[importance]
        if importance <= last.importance:
            needed = max(needed, 0.0)
        return elapsed - last.duration_s >= needed

    def _wordings(self, event: Event, now: float) -> list[tuple[str, str]]:
        """Return (template, text) pairs: those that name most first, then the least lately used."""
        tracking = self._tracking
        home, away = (team_name(tracking, team) for team in (HOME, AWAY))
        introduce = self._since(("role", event.player), now) >= _ROLE_AGAIN_S
        # A guessed goal is already worded as a guess.
        caveat = "".join(f", {words}" for why, words in self._doubts.items() if why != event.manner)
        slots = {
            "team": team_name(tracking, event.team),
            "rivals": team_name(tracking, 1 - event.team),
            "player": player_name(tracking, event.player),
            "other": player_name(tracking, event.other),
            "role": self._roles.get(event.player) if introduce else None,
            "amount": str(event.amount),
            "score": f"{home} {self._score[HOME]}, {away} {self._score[AWAY]}{caveat}",
        }
        usable = [
            template
            for template in _phrases(event).templates
            if all(slots[name] for name in _SLOT.findall(template))
        ]
        usable.sort(key=lambda template: -self._since(template, now))
        if _phrases(event).importance == ESSENTIAL:
            usable.sort(key=lambda template: -("{player}" in template) - ("{other}" in template))
        return [(template, self._worded(template, event, slots)) for template in usable]

    def _worded(self, template: str, event: Event, slots: dict[str, str | None]) -> str:
        """Players who have only a number need their team named once in a sentence."""
        tracking, short = self._tracking, {}
        if "{team}" in template:
            short["player"] = player_name(tracking, event.player, team_known=True)
        if event.other in tracking.squad(event.team):
            if "{team}" in template:
                short["other"] = player_name(tracking, event.other, team_known=True)
            elif "{player}" in template:
                later = max("player", "other", key=template.find)
                short[later] = player_name(tracking, getattr(event, later), team_known=True)
        text = template.format_map(slots | short)
        return _SENTENCE_START.sub(lambda found: found[1] + found[2].capitalize(), text)
