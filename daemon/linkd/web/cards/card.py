"""A link's card: its headline and its key moments."""

import heapq
from collections.abc import Sequence
from typing import Any

from linkd.cricket import describe
from linkd.cricket.match import Match
from linkd.linking.link import Choice
from linkd.web.cards.headline import Headline, headline
from linkd.web.cards.scoring import Scored, Scoring, scoring_of

# Below this confidence, a link is shown as a best guess.
SURE = 0.7
_MOMENTS = 3
_MOST_WICKETS = 6  # a haul is shown whole, up to this
_LETTERS_PER_RUN = 40  # how much commentary makes a ball as interesting as one more run does


def link_card(match: Match, choice: Choice) -> dict[str, Any]:
    """`moments` are ball ids in order of play."""
    scoring = scoring_of(match)
    chosen = [scoring.by_id[ball] for ball in choice.balls]
    if len(chosen) > 1:
        heading = headline(scoring, chosen, choice.subclass)
    else:
        heading = Headline(describe.outcome(chosen[0].ball) if chosen else "", "")
    return {
        "headline": heading.figure,
        "detail": heading.detail,
        "moments": [scored.ball.id for scored in _moments(scoring, chosen, choice.subclass)],
        "doubtful": bool(choice.confidence < SURE),
    }


def _moments(scoring: Scoring, chosen: Sequence[Scored], subclass: str | None) -> list[Scored]:
    batters = {scored.ball.batter for scored in chosen}
    if subclass == "BAT" and chosen:
        key = chosen[-1].ball.innings, chosen[-1].ball.batter
        # An innings can end at the other end, off a ball that is not in the set.
        if scoring.last_faced[key] is chosen[-1] and (end := scoring.out.get(key)):
            chosen = chosen if end is chosen[-1] else [*chosen, end]

    def interest(scored: Scored) -> tuple[int, int]:
        ball = scored.ball
        # Commentators write most about what mattered: a drop, a blow, the best of the fours.
        if subclass == "BOWL":
            return ball.is_bowlers_wicket, len(ball.text)
        is_out = ball.wickets and (subclass != "BAT" or ball.wickets[0].player in batters)
        if is_out or scored is scoring.balls[-1]:
            return 3, len(ball.text)
        if scored.landmark:
            return 2, scored.position
        return ball.boundary, len(ball.text) + _LETTERS_PER_RUN * ball.runs

    count = _MOMENTS
    if subclass in ("BOWL", "WICKETS"):
        wickets = sum(1 for scored in chosen if scored.ball.wickets)
        count = min(max(wickets, _MOMENTS), _MOST_WICKETS)
    return sorted(heapq.nlargest(count, chosen, interest), key=lambda scored: scored.position)
