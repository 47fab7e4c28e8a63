"""Joins the lines of hard-wrapped text, because the linker takes a line break for a paragraph's."""

from itertools import pairwise

# Editors and mail programs wrap within these widths, in characters.
_WIDTHS = range(40, 133)
_SENTENCE_ENDS = tuple('.!?"”')


def unwrapped(text: str) -> str:
    """Return text of the same length, with spaces for the breaks that only wrapping made."""
    lines = text.split("\n")
    width = max(len(line.rstrip()) for line in lines)
    if width not in _WIDTHS:
        return text
    # A line was wrapped if the next word would not have fitted on it.
    full = {
        number
        for number, (line, following) in enumerate(pairwise(lines))
        if following.strip() and len(line.rstrip()) + 1 + len(following.split()[0]) > width
    }
    mid_sentence = sum(not lines[number].rstrip().endswith(_SENTENCE_ENDS) for number in full)
    if mid_sentence <= len(full) / 2:
        return text
    return "".join(
        line.replace("\r", " ") + " " if number in full else line + "\n"
        for number, line in enumerate(lines)
    )[:-1]
