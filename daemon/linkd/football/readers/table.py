"""CSV tables as people and spreadsheets save them."""

import csv
import math
import re
import sys
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path

import numpy as np

from linkd.errors import BadInput
from linkd.football.readers.text import read_lines
from linkd.football.tracking import Bools, Floats

# A team's half of a Metrica match has 5 million, and a RoboCup match one.
MAX_CELLS = 10_000_000
# Ends the name of a column that has no heading of its own, after its left neighbour's name.
SECOND = " (its second column)"

_SEPARATORS = ",;\t|"
_TITLE_LINES = 20
_BLANKS = frozenset({"", "na", "n/a", "#n/a", "null", "none", "-"})
_LARGEST = 1e9


@dataclass(frozen=True, slots=True)
class Table:
    path: Path
    lines: Sequence[int]  # by row
    numbers: dict[str, Floats]  # NaN for an empty cell
    texts: dict[str, list[str]]

    def require(self, holds: Bools, rule: str) -> None:
        """Name the first row that breaks a rule."""
        if not holds.all():
            raise BadInput(f"{self.path}, line {self.lines[int(holds.argmin())]}: {rule}.")


def read_header(path: Path, needed: Sequence[str]) -> list[str]:
    """Return the names in the header that has the needed columns."""
    return _find_header(path, read_lines(path), needed)[2]


def read_table(path: Path, *, numbers: Sequence[str] = (), texts: Sequence[str] = ()) -> Table:
    """Return the named columns, whatever their order, case and separator."""
    source = read_lines(path)
    skipped, separator, header = _find_header(path, source, [*texts, *numbers])
    lines = array("l")
    numeric = {header.index(name): array("d") for name in numbers}
    worded: dict[int, list[str]] = {header.index(name): [] for name in texts}
    rows = csv.reader(source, delimiter=separator, skipinitialspace=True)
    try:
        for row in rows:
            if not any(map(str.strip, row)):
                continue
            lines.append(skipped + rows.line_num)
            if len(lines) * (len(numbers) + len(texts)) > MAX_CELLS:
                raise BadInput(f"{path} has over {MAX_CELLS:,} values. Split it.")
            if any(row[len(header) :]):
                raise csv.Error("it has more cells than the header. Correct it")
            row += [""] * (len(header) - len(row))
            for place, values in numeric.items():
                values.append(_number(header[place], row[place], separator))
            for place, cells in worded.items():
                cells.append(sys.intern(" ".join(row[place].split())))
    except csv.Error as error:
        raise BadInput(f"{path}, line {skipped + rows.line_num}: {error}.") from error
    return Table(
        path,
        lines,
        {header[place]: np.asarray(values) for place, values in numeric.items()},
        {header[place]: cells for place, cells in worded.items()},
    )


def _number(column: str, cell: str, separator: str) -> float:
    plain = cell.replace("−", "-")
    try:
        value = float(plain if separator == "," else plain.replace(",", "."))
    except ValueError:
        value = math.nan if cell.strip().lower() in _BLANKS else math.inf
    if abs(value) > _LARGEST:
        raise csv.Error(f"{column} is {cell[:40]!r}. Write a plain number, or leave it empty")
    return value


def _find_header(
    path: Path, lines: Iterator[str], needed: Sequence[str]
) -> tuple[int, str, list[str]]:
    """Read up to the header, and return its line number, its separator and its names."""
    missing = list(needed)
    for number, line in enumerate(islice(lines, _TITLE_LINES), start=1):
        separator = max(_SEPARATORS, key=line.count)
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        names = [re.sub(r"[\s-]", "_", cell.strip().lower()) for cell in cells]
        header = [name or left + SECOND for left, name in pairwise(["", *names])]
        present = set(header)
        missing = min(missing, [name for name in needed if name not in present], key=len)
        if not missing:
            return number, separator, header
    raise BadInput(f"{path} has no column named {', '.join(missing[:3])}. Check its header.")
