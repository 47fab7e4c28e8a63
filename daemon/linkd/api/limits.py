"""What is refused before any work is done on it."""

from linkd.errors import BadInput

# About 35,000 words. A long feature has 10,000.
MAX_TEXT_CHARACTERS = 200_000


class TooLong(BadInput):
    code = "too_long"


class BadSpan(BadInput):
    code = "bad_span"


def check_text(text: str) -> None:
    if len(text) > MAX_TEXT_CHARACTERS:
        raise TooLong(
            f"The text has {len(text):,} characters and the limit is {MAX_TEXT_CHARACTERS:,}. "
            "Give one report at a time."
        )


def check_span(start: int, end: int, length: int) -> None:
    if not 0 <= start < end <= length:
        raise BadSpan(
            f"The span {start} to {end} is empty or outside the text. "
            f"Give 0 <= start < end <= {length}."
        )
