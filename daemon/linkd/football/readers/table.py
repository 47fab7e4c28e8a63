"""CSV tables as people and spreadsheets save them."""

import csv
import io
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from linkd.errors import BadInput
from linkd.football.readers.text import read_text
from linkd.football.tracking import Bools, Floats

# A RoboCup match has a tenth as many, and so has a season of one club's passes.
MAX_CELLS = 10_000_000

_SEPARATORS = ",;\t|"
_TITLE_LINES = 20
_BLANKS = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-"})


@dataclass(frozen=True, slots=True)
class Table:
    path: Path
    columns: dict[str, list[str]]
    lines: list[int]
    decimal_comma: bool

    def numbers(self, column: str) -> Floats:
        """Return a column as numbers, with NaN for an empty cell."""
        values = []
        for line, cell in zip(self.lines, self.columns[column], strict=True):
            plain = cell.replace("−", "-")
            try:
                value = float(plain.replace(",", ".") if self.decimal_comma else plain)
            except ValueError:
                value = math.nan if cell.lower() in _BLANKS else math.inf
            if abs(value) > 1e9:
                raise BadInput(
                    f"{self.path}, line {line}: {column} is {cell[:40]!r}. "
                    "Write a plain number, or leave it empty."
                )
            values.append(value)
        return np.array(values)

    def require(self, holds: Bools, rule: str) -> None:
        """Name the first row that breaks a rule."""
        if not holds.all():
            raise BadInput(f"{self.path}, line {self.lines[holds.argmin()]}: {rule}.")


def read_table(path: Path, names: Sequence[str]) -> Table:
    """Return the named columns, whatever their order, case and separator."""
    text = io.StringIO(read_text(path), newline=None)
    skipped, separator, header = _find_header(path, text, names)
    places = [header.index(name) for name in names]
    needed = max(places) + 1
    columns: dict[str, list[str]] = {name: [] for name in names}
    lines = []
    rows = csv.reader(text, delimiter=separator, skipinitialspace=True)
    try:
        for row in rows:
            if not any(map(str.strip, row)):
                continue
            lines.append(skipped + rows.line_num)
            if len(lines) * len(names) > MAX_CELLS:
                raise BadInput(f"{path} has over {MAX_CELLS:,} values. Split it.")
            if any(row[len(header) :]):
                raise csv.Error("it has more cells than the header")
            row += [""] * (needed - len(row))
            for cells, place in zip(columns.values(), places, strict=True):
                cells.append(row[place].strip())
    except csv.Error as error:
        raise BadInput(f"{path}, line {skipped + rows.line_num}: {error}. Correct it.") from error
    return Table(path, columns, lines, decimal_comma=separator != ",")


def _find_header(path: Path, text: io.StringIO, names: Sequence[str]) -> tuple[int, str, list[str]]:
    missing = list(names)
    for number in range(1, _TITLE_LINES + 1):
        line = text.readline()
        separator = max(_SEPARATORS, key=line.count)
        header = [re.sub(r"[\s-]", "_", cell.strip(' "\n\xa0')) for cell in line.split(separator)]
        header = [cell.lower() for cell in header]
        missing = min(missing, [name for name in names if name not in header], key=len)
        if not missing:
            return number, separator, header
    raise BadInput(f"{path} has no column named {', '.join(missing[:3])}. Check its header.")
