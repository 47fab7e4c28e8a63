"""What the linker answers."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["single", "multi", "none"]


@dataclass(frozen=True, slots=True)
class Choice:
    """One reading of a phrase. `balls` are ball ids in order of play; none for kind "none"."""

    kind: Kind
    subclass: str | None
    label: str
    confidence: float
    balls: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Link:
    """A half-open span of report text, counted in code points, and the balls that it means."""

    start: int
    end: int
    best: Choice
    alternatives: tuple[Choice, ...] = ()  # the next likeliest readings, best first
    ranked: tuple[str, ...] = ()  # the ten likeliest single balls, best first
