"""The linker's answers, with the reader's corrections laid over them."""

from dataclasses import dataclass

from linkd.api.limits import check_span, check_text
from linkd.api.wrapping import unwrapped
from linkd.cricket.match import Match
from linkd.errors import BadInput
from linkd.library.corrections import Correction, Corrections
from linkd.linking.link import Choice, Link
from linkd.linking.linker import Linker

# Two spans are the same phrase when they share this much of the text that they cover together.
_SAME_PHRASE = 0.5


@dataclass(frozen=True, slots=True)
class CorrectedLink(Link):
    """A link that the reader chose. The linker's own readings are its alternatives."""


class Engine:
    """Offsets count code points. Threads may share an engine."""

    def __init__(self, linker: Linker, corrections: Corrections) -> None:
        self._linker = linker
        self._corrections = corrections

    def link(self, match: Match, text: str, start: int, end: int) -> Link:
        check_text(text)
        check_span(start, end, len(text))
        link = self._linker.link(match, unwrapped(text), start, end)
        corrections = self._corrections.find(match, text)
        for span in ((start, end), (link.start, link.end)):
            for correction in corrections:
                if _is_same_phrase(correction, *span):
                    return _corrected(link, correction)
        return link

    def annotate(self, match: Match, text: str) -> list[Link]:
        check_text(text)
        corrections = self._corrections.find(match, text)
        text = unwrapped(text)
        links = [
            link
            for link in self._linker.annotate(match, text)
            if not any(correction.overlap(link.start, link.end) for correction in corrections)
        ]
        links += (
            _corrected(self._linker.link(match, text, correction.start, correction.end), correction)
            for correction in corrections
            if correction.balls
        )
        return sorted(links, key=lambda link: link.start)

    def correct(self, match: Match, text: str, start: int, end: int, choice: Choice) -> Link:
        """Remember that the phrase means `choice`, and return its link as it now stands."""
        check_text(text)
        check_span(start, end, len(text))
        chosen = set(choice.balls)
        balls = tuple(delivery.id for delivery in match.deliveries if delivery.id in chosen)
        if len(balls) < len(chosen):
            raise BadInput("The choice has balls that are not in this match. Reload the page.")
        if not {"none": not balls, "single": len(balls) == 1, "multi": balls}[choice.kind]:
            raise BadInput(
                "Give no balls for the kind none, one for single, and at least one for multi."
            )
        subclass = choice.subclass if balls else None
        correction = Correction(start, end, choice.kind, subclass, choice.label, balls)
        self._corrections.remember(match, text, correction)
        return self.link(match, text, start, end)


def _is_same_phrase(correction: Correction, start: int, end: int) -> bool:
    together = max(end, correction.end) - min(start, correction.start)
    return correction.overlap(start, end) >= _SAME_PHRASE * together


def _corrected(link: Link, correction: Correction) -> CorrectedLink:
    chosen = Choice(correction.kind, correction.subclass, correction.label, 1.0, correction.balls)
    others = tuple(c for c in (link.best, *link.alternatives) if c.balls != chosen.balls)
    first = chosen.balls if chosen.kind == "single" else ()
    ranked = tuple(dict.fromkeys((*first, *link.ranked)))[:10]
    return CorrectedLink(correction.start, correction.end, chosen, others, ranked)
