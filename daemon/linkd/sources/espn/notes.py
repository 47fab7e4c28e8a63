"""Reviews and Powerplays, which a summary gives only in the scorer's notes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from linkd.cricket.match import Powerplay
from linkd.sources.espn.replies import Note
from linkd.sources.text import one_line

_NEW_INNINGS = re.compile(r"[^:]+ innings")
_REVIEW = re.compile(r"Over (\d{1,4}\.\d): Review by [^(]+\((Batting|Bowling)\)")
_POWERPLAY = re.compile(r"Powerplay[^:]{0,5}: Overs (\d{1,3})\.\d - (\d{1,3})(?:\.(\d))? \((\w+)")
_POWERPLAY_KINDS = {"Batting": "batting", "Bowling": "fielding", "Fielding": "fielding"}


@dataclass(frozen=True, slots=True)
class NotedReview:
    by_batters: bool
    upheld: bool


@dataclass(slots=True)
class InningsNotes:
    reviews: dict[str, NotedReview] = field(default_factory=dict)  # by the ball's label
    powerplays: list[Powerplay] = field(default_factory=list)


def notes_by_innings(notes: Sequence[Note]) -> dict[int, InningsNotes]:
    """A note such as "India 2nd innings" opens each innings."""
    found: dict[int, InningsNotes] = {}
    current = InningsNotes()
    for text in (one_line(note.text) for note in notes if note.type == "matchnote"):
        if _NEW_INNINGS.fullmatch(text):
            current = found[len(found) + 1] = InningsNotes()
        elif review := _REVIEW.match(text):
            current.reviews[review[1]] = NotedReview(review[2] == "Batting", "(Upheld" in text)
        elif powerplay := _POWERPLAY.match(text):
            first, overs, balls, kind = powerplay.groups("0")
            last = int(overs) - (balls == "0")
            kind = _POWERPLAY_KINDS.get(kind, "mandatory")
            current.powerplays.append(Powerplay(kind, int(first), last))
    return found
