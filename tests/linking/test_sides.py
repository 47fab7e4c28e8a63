import pytest

from linkd.linking.index import MatchIndex
from linkd.linking.report import Report
from linkd.linking.sides import told_side


@pytest.mark.parametrize(
    ("text", "batting"),
    [
        ("[the last over of the Mariners' innings]", "Mariners"),
        ("the Falcons lost their third wicket in [the 12th over]", "Falcons"),
        ("[the Falcons were bowled out]", "Falcons"),
        ("[the Falcons bowled well in the Powerplay]", "Mariners"),
        ("[the Mariners' spinners were tight] as the Mariners' openers watched", "Falcons"),
        ("[the Mariners were tidy with the ball]", "Falcons"),
        ("[the Falcons lost the final]", None),
        ("[the Falcons struggled in the Powerplay]", None),
        ("[the Falcons' total and the Mariners' reply]", None),
        ("The Falcons' innings was over. [It rained]", None),
    ],
)
def test_a_side_is_told_only_by_set_phrases(match, text, batting):
    report = Report(MatchIndex(match), text.replace("[", "").replace("]", ""))
    span = report.words.covering(text.index("["), text.index("]") - 1)
    side = told_side(report.words, report.references, span)
    assert (None if side is None else match.teams[side].split()[-1]) == batting
