import re

import pytest

from linkd import demo
from linkd.cricket.figures import batting, bowling, tally
from linkd.training.corpus import Document
from linkd.training.drills import drills
from linkd.training.examples import prepare

MATCH = demo.match()


@pytest.fixture(scope="module")
def statements():
    """Each drill's label, the numbers in its phrase, the phrase and its balls."""
    reports = [f"Edition {n}. {demo.report()}" for n in range(40)]
    found = []
    for lesson in prepare([Document("invented", MATCH, text, (), True) for text in reports]):
        for drill in drills(lesson):
            (label,) = drill.document.labels
            phrase = drill.document.text[label.start : label.end]
            assert not set("<|>[]") & set(drill.document.text)
            numbers = [int(number) for number in re.findall(r"\d+", phrase)]
            balls = [d for d in MATCH.deliveries if d.id in label.balls]
            found.append((label, numbers, phrase, balls))
    return found


def test_the_figures_in_a_statement_are_those_of_its_balls(statements):
    checked = set()
    for label, numbers, _, balls in statements:
        if not (numbers and balls):
            continue
        checked.add(label.subclass)
        if label.subclass == "BAT":
            knock = batting(balls)
            assert numbers == [knock.runs] or numbers[1:] == [knock.balls]
        if label.subclass == "BOWL":
            assert numbers == [bowling(balls, 6).wickets, bowling(balls, 6).runs]
        if label.subclass == "BALL":
            innings = MATCH.innings[balls[0].innings - 1].deliveries
            score = tally(innings[: innings.index(balls[0]) + 1])
            assert sorted(numbers[:2]) == sorted([score.runs, score.wickets])
    assert checked >= {"BAT", "BOWL", "BALL"}


def test_a_decoy_has_more_runs_than_its_player_made_or_gave(statements):
    decoys = [(numbers, phrase) for label, numbers, phrase, _ in statements if label.kind == "none"]
    assert len(decoys) > 10
    for numbers, phrase in decoys:
        role, runs = ("bowler", "conceded") if len(numbers) == 2 else ("batter", "runs")
        own = [d for d in MATCH.deliveries if getattr(d, role).split()[-1] in phrase]
        assert own
        assert numbers[-1] > sum(getattr(d, runs) for d in own)
