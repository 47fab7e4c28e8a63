"""Commentary in a CSV of `innings,ball,text`, joined to a match's facts."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from msgspec.structs import replace

from linkd.cricket.match import Delivery, Match
from linkd.errors import BadInput
from linkd.sources.text import from_html, name_words, unaccented

MOST_TEXT_LENGTH = 20_000  # characters for one ball
MOST_ROWS = 50_000
_COLUMNS = ("innings", "ball", "text")
_MOST_LINES_ABOVE_HEADER = 20
# Of rows that open with names. Commentators know some players by another name than scorers do.
_LEAST_AGREEMENT = 0.6
# A spreadsheet may write 18.5 as 18,5 or 18.50, and 2 as 2.0.
_INNINGS = re.compile(r"'?(\d{1,2})(?:[.,]0+|st|nd|rd|th)?")
_LABEL = re.compile(r"'?(\d{0,4})[.,]([1-9])0*")
_OPENING = re.compile(r"([^,]{1,40}) to ([^,]{1,40}),(.{0,20})")
_EXTRA_OUTCOME = re.compile(r"\W*(\d+ )?(wides?|no[- ]?balls?)\b", re.IGNORECASE)
_EXTRA_IN_PROSE = re.compile(
    r"\b(?:(?:\d|a|another|called|signalled|given) wides?\b(?! \w)|wide (?:called|signalled)"
    r"|wides\b|no[- ]ball)|^\W*wide(?! \w)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class _Row:
    line: int
    place: tuple[int, int, int]  # innings, over, ball
    text: str


@dataclass(frozen=True, slots=True)
class Joined:
    """`strays` are the lines whose ball the match does not have."""

    match: Match
    strays: tuple[int, ...]


def with_commentary(match: Match, raw: bytes) -> Match:
    return join(match, raw).match


def join(match: Match, raw: bytes) -> Joined:
    """Give each row's words to its ball, or raise BadInput with the cause."""
    rows = list(islice(_rows(raw), MOST_ROWS + 1))
    if not rows:
        raise BadInput("It has a header but no commentary. Add a row for each ball.")
    if len(rows) > MOST_ROWS:
        raise BadInput(f"It has over {MOST_ROWS:,} rows. Give the commentary of one match.")
    if _is_newest_first(rows):
        rows.reverse()
    _check_numbering(match, rows)
    balls = defaultdict[tuple[int, int, int], list[Delivery]](list)
    for delivery in match.deliveries:
        balls[delivery.innings, delivery.over, delivery.ball].append(delivery)
    labelled = defaultdict[tuple[int, int, int], list[_Row]](list)
    for row in rows:
        labelled[row.place].append(row)
    pairs, strays = [], []
    for place, same in labelled.items():
        if len(same) > len(balls[place]):
            same = list({row.text: row for row in same}.values())
        placed = _placed(same, balls[place])
        pairs += placed
        lines = {row.line for row, _ in placed}
        strays += [row.line for row in same if row.line not in lines]
    _check_belongs(match, pairs, strays)
    texts = {delivery.id: row.text for row, delivery in pairs}
    innings = tuple(
        replace(
            i, deliveries=tuple(replace(d, text=texts.get(d.id) or d.text) for d in i.deliveries)
        )
        for i in match.innings
    )
    return Joined(replace(match, innings=innings), tuple(sorted(strays)))


def _rows(raw: bytes) -> Iterator[_Row]:
    try:
        text = raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput('It is not UTF-8 text. Save it as "CSV UTF-8".') from None
    lines = io.StringIO(text, newline="")
    above, delimiter, header = _header(lines)
    columns = [header.index(name) for name in _COLUMNS]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = above + 1
    try:
        for cells in reader:
            if "".join(cells).strip() and _names(cells) != header:
                if "".join(cells[len(header) :]).strip():
                    raise BadInput(
                        f"Line {line} has more cells than the header. "
                        f"Put quotes round text that holds {delimiter!r}."
                    )
                yield _row(line, *(cells[c].strip() if c < len(cells) else "" for c in columns))
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"Line {line} is not valid CSV: {error}. Check its quotes.") from None


def _header(lines: Iterable[str]) -> tuple[int, str, list[str]]:
    """Read up to the header, and return its line number, its delimiter and its column names."""
    for number, line in enumerate(islice(lines, _MOST_LINES_ABOVE_HEADER + 1), 1):
        for delimiter in ",;\t|":
            names = _names(next(csv.reader([line[:MOST_TEXT_LENGTH]], delimiter=delimiter), []))
            if all(name in names for name in _COLUMNS):
                if any(names.count(name) > 1 for name in _COLUMNS):
                    raise BadInput(f"Line {number} names a column twice. Remove one of the two.")
                return number, delimiter, names
    raise BadInput(
        'It has no header with the columns innings, ball and text. Add one, in "CSV UTF-8".'
    )


def _names(cells: Sequence[str]) -> list[str]:
    return [cell.strip(' \t\xa0\ufeff"').lower() for cell in cells]


def _row(line: int, innings: str, ball: str, text: str) -> _Row:
    number, label = _INNINGS.fullmatch(innings), _LABEL.fullmatch(ball)
    if not number:
        raise BadInput(
            f"Line {line} has the innings {innings[:30]!r}. Use 1 to 4, in order of play."
        )
    if not label:
        raise BadInput(f"Line {line} has the ball {ball[:30]!r}. Use a label such as 18.5.")
    if len(text) > MOST_TEXT_LENGTH:
        raise BadInput(f"Line {line} has over {MOST_TEXT_LENGTH:,} characters. Shorten it.")
    return _Row(line, (int(number[1]), int(label[1] or 0), int(label[2])), from_html(text))


def _is_newest_first(rows: Sequence[_Row]) -> bool:
    """As on a commentary page. A spreadsheet's sort leaves a wide above the ball bowled again."""
    falling = sum((a.place > b.place) - (a.place < b.place) for a, b in pairwise(rows))
    repeats = ((a.text, b.text) for a, b in pairwise(rows) if a.place == b.place)
    return falling > 0 and sum(_tells_of_extra(b) - _tells_of_extra(a) for a, b in repeats) >= 0


def _check_numbering(match: Match, rows: Sequence[_Row]) -> None:
    """Labels counted in another way fit most balls too, and would give them the wrong words."""
    places = {(d.innings, d.over, d.ball) for d in match.deliveries}
    bowled = Counter((d.innings, d.over) for d in match.deliveries)
    repeats = len(rows) - len({row.place for row in rows})
    from_zero = any(row.place[1] == 0 for row in rows)
    counting_extras = []
    for row in rows:
        innings, over, ball = row.place
        if not from_zero and bowled[innings, over - 1] and not bowled[innings, over]:
            raise BadInput(
                f"Its overs count from 1: line {row.line} has {over}.{ball}, which was not "
                "bowled. Count them from 0, so that the first ball is 0.1."
            )
        if row.place not in places and ball <= bowled[innings, over]:
            counting_extras.append(f"line {row.line} has {over}.{ball}")
    if len(counting_extras) > repeats:
        raise BadInput(
            f"Its labels count wides and no-balls: {counting_extras[0]}. "
            "Give each of those the label of the ball that is bowled again."
        )


def _placed(rows: Sequence[_Row], balls: Sequence[Delivery]) -> list[tuple[_Row, Delivery]]:
    """Pair the rows and balls of one label. If some are missing, the words tell which is which."""
    if len(rows) == len(balls):
        return list(zip(rows, balls, strict=True))
    if not balls or not balls[-1].is_legal:
        return list(zip(rows, balls, strict=False))
    *extras, legal = balls
    if len(rows) < len(balls) and _tells_of_extra(rows[-1].text):
        return list(zip(rows, extras, strict=False))
    return [*zip(rows[:-1], extras, strict=False), (rows[-1], legal)]


def _tells_of_extra(text: str) -> bool:
    opening = _OPENING.match(text)
    if opening and opening[2][0].isupper():
        return bool(_EXTRA_OUTCOME.match(opening[3]))
    return bool(_EXTRA_IN_PROSE.search(text))


def _check_belongs(match: Match, pairs: Sequence[tuple[_Row, Delivery]], strays: list[int]) -> None:
    """Another match's labels fit well enough, so "Starc to Root" is checked against the ball."""
    advice = (
        f"Check that it is the commentary of {match.id}, with innings counted through the match."
    )
    if len(strays) > len(pairs) / 4:
        raise BadInput(
            f"{len(strays)} of its rows name balls that were not bowled, the first on line "
            f"{min(strays)}. {advice}"
        )
    agreed = [_names_either(names, ball) for row, ball in pairs if (names := _names_in(row.text))]
    if len(agreed) > max(5, len(pairs) / 2) and sum(agreed) < len(agreed) * _LEAST_AGREEMENT:
        raise BadInput(f"Its bowlers and batters are not those of the match. {advice}")


def _names_in(text: str) -> str:
    """The names that open "Starc to Root, FOUR", folded for comparison, or else ""."""
    opening = _OPENING.match(text)
    if opening and opening[1][0].isupper() and opening[2][0].isupper():
        return unaccented(f"{opening[1]} {opening[2]}").lower()
    return ""


def _names_either(names: str, ball: Delivery) -> bool:
    return any(word in names for word in (*name_words(ball.bowler), *name_words(ball.batter)))
