"""Score lines that the labelled reports lack, made from the balls and so labelled automatically.

Nearly all labelled reports are of a last day, and few have a misprint. Yet "Root 52*" may be his
score at stumps or a slip for 62*, and the linker must learn to tell which.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from linkd.cricket.figures import batting, bowling, tally
from linkd.cricket.match import Delivery, Innings
from linkd.linking.index import MatchIndex
from linkd.training.corpus import Document, Label
from linkd.training.examples import Lesson

_LINES_PER_MATCH = 3
_LEAST_OVERS = 15
_SCORE_LINE_CHARACTERS = 400
_SLIPS = (-10, 10, -10, 10, -1, 1)
_SCORE = re.compile(r"\D+ (\d\d+)\*?")
_NOT_OUT = ("{} {}*", "{} {}*", "{} {} not out", "{} unbeaten on {}")

Piece = tuple[str, str | None, Sequence[Delivery]]
"""Text, and its sub-class and balls if it is a mention."""


def with_slip(lesson: Lesson) -> Iterator[Lesson]:
    """Yield the opening of the report, with one batter's score misprinted."""
    document = lesson.document
    text, random = document.text[:_SCORE_LINE_CHARACTERS], Random(document.match.id)
    scores = [
        (label, score)
        for label in document.labels
        if label.subclass == "BAT" and label.end < len(text)
        if (score := _SCORE.fullmatch(text, label.start, label.end))
    ]
    for label, score in random.sample(scores, min(len(scores), 1)):
        wrong = str(int(score[1]) + random.choice(_SLIPS))
        if len(wrong) == len(score[1]):
            text = text[: score.start(1)] + wrong + text[score.end(1) :]
            misprinted = replace(document, text=text, labels=(label,), is_covered=False)
            yield Lesson(misprinted, lesson.report.index)


def at_stumps(lesson: Lesson) -> Iterator[Lesson]:
    """Yield lessons on the same match, as if play had stopped after some over."""
    index, match = lesson.report.index, lesson.document.match
    if match.format != "Test":
        return
    random = Random(match.id)
    overs = [(part.innings, over) for part in index.parts for over in part.overs[_LEAST_OVERS:-1]]
    for innings, over in random.sample(overs, min(len(overs), _LINES_PER_MATCH)):
        bowled = innings.deliveries[: innings.deliveries.index(index.book.deliveries[over[-1]]) + 1]
        text, labels = "", []
        for words, subclass, balls in _score_line(index, innings, bowled, random):
            if subclass:
                labels.append(Label.after(text, words, subclass, tuple(d.id for d in balls)))
            text += words
        yield Lesson(Document(lesson.document.group, match, text, tuple(labels), False), index)


def _score_line(
    index: MatchIndex, innings: Innings, bowled: Sequence[Delivery], random: Random
) -> Iterator[Piece]:
    called, last, so_far = index.squad.called, bowled[-1], tally(bowled)
    score = [innings.penalty_before + so_far.runs, so_far.wickets]
    figures = " for ".join(map(str, score if random.random() < 0.7 else score[::-1]))
    yield f"{innings.team} {figures}", "BALL", [last]
    yield " (", None, ()
    for batter in () if last.wickets else (last.batter, last.non_striker):
        if len(faced := [d for d in bowled if d.batter == batter]) > 1:
            yield random.choice(_NOT_OUT).format(called(batter), batting(faced).runs), "BAT", faced
            yield ", ", None, ()
    takers = Counter(d.bowler for d in bowled if d.is_bowlers_wicket)
    for bowler, wickets in takers.most_common(1):
        balls = [d for d in bowled if d.bowler == bowler]
        runs = bowling(balls, index.match.balls_per_over).runs
        yield f"{called(bowler)} {wickets}-{runs}", "BOWL", balls
    yield f") {random.choice(('trail', 'lead', 'v'))} ", None, ()
    for earlier in index.match.innings[: innings.number - 1][-1:]:
        if earlier.deliveries:
            yield f"{earlier.team} {earlier.runs}", "LASTBALL", earlier.deliveries[-1:]
