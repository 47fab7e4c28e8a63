from msgspec.structs import replace

from linkd import demo
from linkd.cricket.figures import batting, bowling
from linkd.training.corpus import Document, Label
from linkd.training.examples import prepare
from linkd.training.score_lines import at_stumps, with_slip


def lines(match):
    (lesson,) = prepare([Document("invented", match, demo.report(), (), False)])
    return [line.document for line in at_stumps(lesson)]


def test_each_figure_of_a_score_line_is_that_of_its_balls():
    match, checked = replace(demo.match(), format="Test"), set()
    for line in lines(match):
        for label in line.labels:
            phrase = line.text[label.start : label.end]
            balls = [d for d in match.deliveries if d.id in label.balls]
            if label.subclass == "BAT":
                assert f" {batting(balls).runs}" in phrase
            if label.subclass == "BOWL":
                figures = bowling(balls, 6)
                assert phrase.endswith(f" {figures.wickets}-{figures.runs}")
            checked.add(label.subclass)
    assert checked >= {"BALL", "BAT", "BOWL"}


def test_a_one_day_match_has_no_stumps():
    assert lines(demo.match()) == []


def test_a_slip_changes_the_score_and_keeps_the_label():
    text = "Mariners 170 for 6 (Marchetti 58) won"
    label = Label(20, 32, "multi", "BAT", ("2:0.4.0", "2:0.5.0"))
    (lesson,) = prepare([Document("invented", demo.match(), text, (label,), True)])
    (slipped,) = with_slip(lesson)
    assert slipped.document.labels == (label,)
    assert slipped.document.text in {text.replace("58", n) for n in ("48", "57", "59", "68")}
