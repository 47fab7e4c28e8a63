"""Plain statements about a match, written from its balls and so labelled automatically.

The labelled reports write scores in one style, and their figures are nearly always true. These
teach the other styles, and that figures which nobody made belong to another match. None leaves
its innings to be told from a side's name: set wordings of that kind make the linker sure of
itself on verbs that it has never seen.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from linkd.cricket.describe import possessive
from linkd.cricket.figures import batting, bowling
from linkd.cricket.match import Delivery
from linkd.cricket.sets import Balls, union
from linkd.linking.entities import Parts
from linkd.linking.index import MatchIndex
from linkd.linking.numbers import ORDINAL_WORDS
from linkd.training.corpus import Label
from linkd.training.examples import Lesson

_PER_REPORT = 5
_LEAST_OVERS = 12
_LEAST_WICKETS = 4
_NEIGHBOURING_SENTENCES = (0, 2, 3)  # of the report, on each side
_CHOICE = re.compile(r"<([^<>]*)>")
_SENTENCE_END = re.compile(r"(?<=[a-z0-9]\.)\s+")
_OPENINGS = "<|||Earlier, |In the end |But |It was no surprise when |The game turned when >"
_ENDINGS = "<||| as the crowd looked on|, which changed things| under pressure| soon afterwards>"
_ELSEWHERE = "< last week| in the previous match| against Ruritania| on the last tour| in 2004>"


@dataclass(frozen=True, slots=True)
class Drill:
    """In `wording` the mention is in square brackets, and <a|b> is a choice of words."""

    wording: str
    subclass: str | None
    balls: Balls


def drills(lesson: Lesson) -> Iterator[Lesson]:
    """Yield statements on the lesson's match, most of them among sentences of its report."""
    document, index = lesson.document, lesson.report.index
    random, sentences = Random(document.text), _SENTENCE_END.split(document.text)
    parts = [
        part
        for part in index.parts
        if len(part.overs) >= _LEAST_OVERS and len(part.events["wickets"]) >= _LEAST_WICKETS
    ]
    for part in random.choices(parts, k=_PER_REPORT) if parts else ():
        writer = _Writer(index, part, random)
        family = random.choice((writer.scores, writer.batter, writer.bowler))
        drill = random.choice(list(family()))
        before, mention, after = re.split(r"[\[\]]", _sentence(drill.wording, random))
        at, reach = random.randrange(len(sentences)), random.choice(_NEIGHBOURING_SENTENCES)
        before = " ".join([*sentences[max(at - reach, 0) : at], before])
        text = " ".join([before + mention + after, *sentences[at : at + reach]])
        ids = tuple(index.ids[ball] for ball in drill.balls)
        label = Label.after(before, mention, drill.subclass, ids)
        drilled = replace(document, text=text, labels=(label,), is_covered=False)
        yield Lesson(drilled, index, teaches_roles=False)


def _sentence(wording: str, random: Random) -> str:
    while _CHOICE.search(wording):
        wording = _CHOICE.sub(lambda choice: random.choice(choice[1].split("|")), wording)
    return re.sub(r"\w", lambda letter: letter[0].upper(), wording, count=1) + "."


def _clause(words: str) -> str:
    return f"{_OPENINGS}[{words}]{_ENDINGS}"


def _thing(words: str) -> str:
    return f"<[{words}] <set the tone|was costly|stood out|drew applause>|Much hung on [{words}]>"


def _either(clause: str, thing: str) -> str:
    return f"<{_clause(clause)}|{_thing(thing)}>"


def _untrue(wording: str) -> Drill:
    return Drill(wording.replace("]", f"]<|{_ELSEWHERE}>"), None, ())


class _Writer:
    """Each public method yields the statements of one family about one innings."""

    def __init__(self, index: MatchIndex, part: Parts, random: Random) -> None:
        self._index, self._part, self._random = index, part, random

    def scores(self) -> Iterator[Drill]:
        part, side, match = self._part, self._part.innings.team, self._index.match
        slid = f"{side} <were|slipped to|slid to|were reduced to|stumbled to>"
        for ball in self._random.sample(part.events["wickets"][:-1], 3):
            score = self._score(ball)
            bare = f"<{slid}|It made it|It had {side} at> [{score}]"
            yield Drill(f"<{_clause(f'{slid} {score}')}|{bare}|{bare}>", "BALL", (ball,))
        overs = self._random.randrange(5, len(part.overs))
        ball = part.overs[overs - 1][-1]
        stage = f"{side} <were|had reached> {self._score(ball)} after {overs} overs"
        yield Drill(_clause(stage), "BALL", (ball,))
        if winner := match.winner:
            loser = match.teams[winner == match.teams[0]]
            result = f"<{winner} <won|prevailed|beat {loser}>|{loser} <lost|were beaten>>"
            yield Drill(_clause(result), "LASTBALL", (self._index.size - 1,))
        if part.innings.number == 1 and not part.suffix:
            chasers, target = match.teams[side == match.teams[0]], part.innings.runs + 1
            wording = f"{chasers} <faced|were given> [a target of {target}]"
            yield Drill(wording, "LASTBALL", part.balls[-1:])

    def batter(self) -> Iterator[Drill]:
        index, random = self._index, self._random
        batter = random.choice(list(self._part.batting)[:7])
        name, balls = index.squad.called(batter), self._part.batting[batter]
        whose, made = possessive(name), f"{name} <made|scored|hit|struck>"
        knock = batting(self._played(balls))
        most = batting(self._played(union(part.batting.get(batter, ()) for part in index.parts)))
        runs = most.runs + random.randint(12, 70)
        yield _untrue(_either(f"{made} {runs}", f"{whose} {runs}"))
        if (runs := knock.runs) > 9:
            yield Drill(_either(f"{made} {runs}", f"{whose} {runs}"), "BAT", balls)
            slip = f"{made} {runs + random.choice((-1, 1))} <off|from|in> {knock.balls}<| balls>"
            yield Drill(_clause(slip), "BAT", balls)
            yield Drill(_thing(f"{whose} {self._part.turn}"), "BAT", balls)
        fall = index.book.where(
            self._part.events["wickets"], lambda d: d.wickets[0].player == batter
        )
        if fall:
            wording = _either(f"{name} <was out|went>", f"{whose} <exit|dismissal>")
            yield Drill(self._in_turn(wording), "OUT", fall)

    def bowler(self) -> Iterator[Drill]:
        index, random = self._index, self._random
        bowler = random.choice(list(self._part.bowling))
        name, balls = index.squad.called(bowler), self._part.bowling[bowler]
        whose, overs = possessive(name), index.book.overs(balls)

        def took(wickets: int, runs: int) -> str:
            return _clause(f"{name} <took|claimed|picked up|returned> {wickets}< for |-|/>{runs}")

        stints = union(part.bowling.get(bowler, ()) for part in index.parts)
        real, most = (bowling(self._played(b), index.match.balls_per_over) for b in (balls, stints))
        yield _untrue(took(most.wickets + random.randint(1, 3), most.runs + random.randint(3, 9)))
        if len(overs) < 2:
            return
        yield Drill(took(real.wickets, real.runs), "BOWL", balls)
        toiled = f"{name} <toiled|kept it tight|was superb with the ball>"
        yield Drill(self._in_turn(_either(toiled, f"{whose} <bowling|figures>")), "BOWL", balls)
        n = random.randint(1, min(len(overs), 6))
        over = f"<{whose} {ORDINAL_WORDS[n]} over|the {ORDINAL_WORDS[n]} over <from|of> {name}>"
        yield Drill(self._in_turn(_thing(over)), "OVERS", overs[n - 1])
        if haul := index.book.where(balls, lambda d: d.is_bowlers_wicket)[:10]:
            n = random.randint(1, len(haul))
            nth = ORDINAL_WORDS[n]
            wording = _either(
                f"{name} <took|claimed> a {nth} wicket", f"{whose} {nth} <wicket|victim>"
            )
            yield Drill(self._in_turn(wording), "OUT", haul[n - 1 : n])

    def _in_turn(self, wording: str) -> str:
        """Say which innings of a Test is meant, inside the mention or just after it."""
        turn = f" in the {self._part.turn}" if self._part.suffix else ""
        return wording.replace("]", f"<{turn}]|]{turn}>")

    def _score(self, ball: int) -> str:
        runs, down = (self._index.candidates[fact][ball] for fact in ("score", "fallen"))
        return f"<{runs}<-|/| for >{down}|{down}<-|/| for >{runs}>"

    def _played(self, balls: Balls) -> list[Delivery]:
        return [self._index.book.deliveries[ball] for ball in balls]
