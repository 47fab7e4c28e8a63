"""Entities that only a phrase calls for: iterators, ranges, unions and kinds of shot."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, combinations, pairwise

import numpy as np
from msgspec.structs import replace

from linkd.cricket.describe import ordinal, possessive
from linkd.cricket.sets import Balls, intersect, union
from linkd.linking.candidates import FORM_NUMBERS
from linkd.linking.cues import REACH
from linkd.linking.entities import Entity, Parts, within
from linkd.linking.lexicon import CONCEPT_GROUPS, CONCEPTS
from linkd.linking.phrase import Phrase
from linkd.linking.state import PLAYERS
from linkd.linking.times import SESSIONS

# Below these probabilities a reading is not worth its time.
_LIKELY_SET = 0.01
_LIKELY_FORM = 0.002
_LIKELY_ROLE = 0.08
_WITHIN = ("fours within", "sixes within", "boundaries within", "wickets within")
_STYLES = {s: CONCEPTS.index(s) for group in ("shot", "delivery") for s in CONCEPT_GROUPS[group]}


class Narrower:
    def __init__(self, phrase: Phrase) -> None:
        self._phrase = phrase
        self._index = index = phrase.report.index
        self._book, self._called = index.book, index.squad.called
        self._values: list[int] = phrase.inside.values.tolist()
        self._counts = [value for value in dict.fromkeys(self._values) if value > 0]
        self._words = set(phrase.report.words.lower[phrase.span.start : phrase.span.stop])

    def entities(self) -> list[Entity]:
        found: list[Entity] = []
        if self._phrase.kinds[1] < _LIKELY_SET:
            return found
        for part in self._index.parts:
            for batter in self._likely("batter", part.batting):
                found += self._batting(part, batter)
            for bowler in self._likely("bowler", part.bowling):
                found += self._bowling(part, bowler)
            found += self._unions(part)
            for overs in self._overs(part):
                found.append(overs)
                if self._wants(*_WITHIN):
                    found += within(part, overs)
            found += self._periods(part)
        return [entity for entity in found if len(entity.balls) > 1]

    def _wants(self, *forms: str) -> bool:
        likeliest = max(self._phrase.forms[FORM_NUMBERS[form]] for form in forms)
        return bool(likeliest * self._phrase.kinds[1] > _LIKELY_FORM)

    @cached_property
    def _likeliest(self) -> dict[str, list[str]]:
        return {
            role: [
                self._index.squad.players[player].name
                for player in np.argsort(-chances)[:2].tolist()
                if chances[player] > _LIKELY_ROLE
            ]
            for role, chances in zip(PLAYERS, self._phrase.roles, strict=True)
            if role in ("batter", "bowler")
        }

    def _likely(self, role: str, players: dict[str, Balls]) -> list[str]:
        return [name for name in self._likeliest[role] if name in players]

    def _styles(
        self, form: str, balls: Balls, batter: str = "", bowler: str = ""
    ) -> Iterator[Entity]:
        for style, concept in _STYLES.items():
            if self._phrase.concepts[concept]:
                tagged = self._index.prose.concepts[concept]
                label = f"{self._called(batter or bowler)}: {style}"
                yield Entity(
                    form, label, tuple(b for b in balls if tagged[b]), batter, bowler=bowler
                )

    def _batting(self, part: Parts, batter: str) -> Iterator[Entity]:
        book, balls, whose = self._book, part.batting[batter], possessive(self._called(batter))
        yield from self._styles("shots", balls, batter=batter)
        if not self._wants(
            "batting", "batting start", "batting end", "batting part", "batting so far"
        ):
            return
        scores = list(accumulate(book.deliveries[ball].runs for ball in balls))
        for n in self._counts:
            if n < len(balls):
                start, end = book.first(balls, n), book.last(balls, n)
                yield Entity("batting start", f"{whose} first {n} balls", start, batter, count=n)
                yield Entity("batting end", f"{whose} last {n} balls", end, batter, count=n)
            if n < scores[-1] and n in scores:
                # A score that stood overnight is quoted as it was at the close.
                day = book.deliveries[balls[scores.index(n)]].day
                so_far = tuple(
                    b for b in balls[: bisect_right(scores, n)] if book.deliveries[b].day <= day
                )
                yield Entity("batting so far", f"{whose} first {n} runs", so_far, batter)
        if "next" in self._words and len(stages := self._stages()) > 1:
            done, n = sum(stages[:-1]), stages[-1]
            rest = balls[len(book.first(balls, done)) :]
            label = f"{whose} balls {done + 1} to {done + n}"
            yield Entity("batting part", label, book.first(rest, n), batter, count=n)

    def _stages(self) -> list[int]:
        """Return the counts of "his first 12 balls ... his next 24", up to the phrase's end."""
        report, span = self._phrase.report, self._phrase.span
        stages: list[int] = []
        for number in report.numbers_in(span.start - REACH, span.stop):
            lead = report.words.at(number.position - 1)
            if lead in ("first", "opening"):
                stages = [number.value]
            elif lead == "next" and stages:
                stages.append(number.value)
        return stages

    def _bowling(self, part: Parts, bowler: str) -> Iterator[Entity]:
        balls, whose = part.bowling[bowler], possessive(self._called(bowler))
        yield from self._styles("deliveries", balls, bowler=bowler)
        if not self._wants("bowling", "bowling start", "bowling end", "spell", "fours within"):
            return
        overs = self._book.overs(balls)
        taken, conceded = (self._index.candidates[f"bowler_{n}"] for n in ("wickets", "runs"))
        for n, over in enumerate(overs[:-1], 1):  # figures as they stood at some stage
            if (taken[over[-1]], conceded[over[-1]]) in pairwise(self._values):
                yield Entity(
                    "bowling start", f"{whose} first {n} overs", union(overs[:n]), bowler=bowler
                )
        for n in self._counts:
            if 1 < n < len(overs):
                for form, end, chosen in (
                    ("start", "first", overs[:n]),
                    ("end", "last", overs[-n:]),
                ):
                    label = f"{whose} {end} {n} overs"
                    stint = Entity(f"bowling {form}", label, union(chosen), bowler=bowler, count=n)
                    yield stint
                    yield from within(part, stint, f"in {label}")

    def _overs(self, part: Parts) -> Iterator[Entity]:
        if not self._wants("first overs", "last overs", "overs", "fours within", "wickets within"):
            return
        overs, name = part.overs, part.name
        counts = [n for n in self._counts if 1 < n < len(overs)]
        if self._words & {"death", "slog"}:
            counts.append(max(len(overs) // 5, 1))
        for n in counts:
            yield Entity("first overs", f"First {n} overs of {name}", union(overs[:n]), count=n)
            yield Entity("last overs", f"Last {n} overs of {name}", union(overs[-n:]), count=n)
        scheduled = self._index.match.overs or 0
        ranges = {(a, b) for a, b in pairwise(self._values) if 0 < a < b <= len(overs)}
        ranges |= {
            (scheduled - n + 1, len(overs)) for n in counts if 0 < scheduled - len(overs) < n
        }
        if "middle" in self._words and scheduled:
            ranges.add((scheduled // 5 + 1 + 2 * (scheduled <= 20), scheduled * 4 // 5))
        totals = part.totals
        for n in counts:  # "31 from two overs": wherever the figures fit
            fits = [
                s for s in range(len(overs) - n + 1) if totals[s + n] - totals[s] in self._values
            ]
            ranges |= {(start + 1, start + n) for start in fits[:6]}
        for first, last in sorted(ranges):
            joint = "to" if last > first + 1 else "and"
            label = f"{ordinal(first)} {joint} {ordinal(last)} overs of {name}"
            yield Entity("overs", label, union(overs[first - 1 : last]), count=last - first + 1)

    def _periods(self, part: Parts) -> Iterator[Entity]:
        """Cut an innings, and its likely players' shares of it, to the day or session named."""
        time = self._phrase.time
        if time is None:
            return
        # A bare weekday dates an event; it seldom stands for the day's play.
        is_period = bool(time.session) or self._phrase.report.words.at(time.position) == "day"
        then = intersect(part.balls, tuple(np.flatnonzero(time.covers(self._index)).tolist()))
        for day, balls in self._book.split(then, lambda d: d.day).items():
            when = f"on day {day}"
            if time.session:
                when = f"in the {SESSIONS[time.session - 1]} session of day {day}"
            wholes = [Entity("overs", f"{part.name} {when}", balls, is_period=is_period)]
            for name in self._likely("batter", part.batting):
                label = f"{possessive(self._called(name))} batting {when}"
                wholes.append(Entity("batting", label, intersect(balls, part.batting[name]), name))
            for name in self._likely("bowler", part.bowling):
                label = f"{possessive(self._called(name))} bowling {when}"
                wholes.append(
                    Entity("spell", label, intersect(balls, part.bowling[name]), bowler=name)
                )
            for whole in wholes:
                yield whole
                yield from within(part, whole, f"of {whole.label}")

    @cached_property
    def _groups(self) -> list[list[str]]:
        """Return the ways in which two or more of the players mentioned might go together."""
        players, span = self._index.squad.players, self._phrase.span
        references = [ref for ref in self._phrase.references if ref.players]
        inside = [
            player
            for ref in references
            if ref.start in span
            for player in (ref.players if ref.how == "pair" else ref.players[:1])
        ]
        earlier = [ref.players[0] for ref in references if ref.start < span.start][::-1]
        groups = [list(dict.fromkeys(inside))]
        groups += map(list, combinations(list(dict.fromkeys(inside + earlier))[:3], 2))
        return [[players[player].name for player in group] for group in groups]

    def _unions(self, part: Parts) -> Iterator[Entity]:
        deliveries = self._book.deliveries
        landmarks = self._index.candidates["is_landmark"]
        falls = {deliveries[ball].wickets[0].player: (ball,) for ball in part.events["wickets"]}
        seen = set()
        for group in self._groups:
            for form, what, sets in (
                ("batters", "Innings", part.batting),
                ("bowlers", "Bowling", part.bowling),
                ("dismissals", "Dismissals", falls),
            ):
                names = [name for name in group if name in sets]
                if len(names) < 2 or (form, frozenset(names)) in seen:
                    continue
                seen.add((form, frozenset(names)))
                balls = union(sets[name] for name in names)
                *others, final = map(self._called, names)
                who = f"{', '.join(others)} and {final}{part.suffix}"
                ends = (names[0], names[-1], "") if form != "bowlers" else ("", "", names[0])
                whole = Entity(form, f"{what} of {who}", balls, *ends, count=len(names))
                yield whole
                if form == "bowlers":
                    taken = intersect(balls, part.events["wickets"])
                    yield replace(
                        whole, form="wickets within", label=f"Wickets of {who}", balls=taken
                    )
                if form == "batters":
                    marks = union(
                        {deliveries[b].batter: (b,) for b in balls if landmarks[b]}.values()
                    )
                    yield replace(whole, form="landmarks", label=f"Landmarks of {who}", balls=marks)
        for mark in {50, 100}.intersection(self._values):
            reached = np.flatnonzero(
                self._index.candidates["batter_mark"][: self._index.size] == mark
            )
            balls = intersect(tuple(reached.tolist()), part.balls)
            yield Entity("landmarks", f"Scores of {mark} in {part.name}", balls, count=mark)
            if len(balls) > 1:
                knocks = union(part.batting[deliveries[ball].batter] for ball in balls)
                yield Entity("batters", f"Innings of {mark} in {part.name}", knocks, count=mark)
        if self._words & {"top", "openers"}:
            order = list(part.batting.values())
            for n in [n for n in self._counts if 1 < n < len(order)] or [2, 3]:
                yield Entity("top order", f"Top {n} in {part.name}", union(order[:n]), count=n)
