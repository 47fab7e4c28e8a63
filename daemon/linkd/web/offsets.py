"""JavaScript counts UTF-16 units and Python counts code points. This is where they meet."""

import re
from bisect import bisect_left, bisect_right

from linkd.api.limits import check_span

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class Offsets:
    def __init__(self, text: str) -> None:
        found = () if text.isascii() else _TWO_UNITS.finditer(text)
        # Where each character of two units starts, counted both ways.
        self._points = [character.start() for character in found]
        self._units = [point + earlier for earlier, point in enumerate(self._points)]
        self._length = len(text) + len(self._points)

    def to_points(self, start: int, end: int) -> tuple[int, int]:
        """Convert a span from UTF-16 units. An end that splits a character takes all of it."""
        check_span(start, end, self._length)
        return start - bisect_left(self._units, start), end - bisect_right(self._units, end - 2)

    def to_units(self, point: int) -> int:
        return point + bisect_left(self._points, point)
