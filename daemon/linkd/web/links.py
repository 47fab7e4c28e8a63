"""Links as the interface gives them."""

from typing import Any

from linkd.api.engine import CorrectedLink
from linkd.cricket.match import Match
from linkd.linking.link import Choice, Link
from linkd.web import cards
from linkd.web.offsets import Offsets


def link_fields(match: Match, link: Link, offsets: Offsets) -> dict[str, Any]:
    span = {"start": offsets.to_units(link.start), "end": offsets.to_units(link.end)}
    return {
        **span,
        **_choice_fields(match, link.best),
        "corrected": isinstance(link, CorrectedLink),
        "alternatives": [span | _choice_fields(match, choice) for choice in link.alternatives],
    }


def annotation(match: Match, text: str, links: list[Link]) -> list[dict[str, Any]]:
    offsets = Offsets(text)
    return [link_fields(match, link, offsets) for link in links]


def _choice_fields(match: Match, choice: Choice) -> dict[str, Any]:
    return {
        "kind": choice.kind,
        "subclass": choice.subclass,
        "label": choice.label,
        "confidence": round(float(choice.confidence), 4),
        "balls": choice.balls,
        "card": cards.link_card(match, choice),
    }
