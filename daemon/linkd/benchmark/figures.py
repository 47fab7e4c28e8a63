"""Timing, and the Markdown tables of docs/speed.md."""

import statistics
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from linkd import markdown

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    value: str
    target: str = ""


def seconds_for(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def seconds_each(job: Callable[[Item], object], items: Iterable[Item]) -> list[float]:
    return [seconds_for(partial(job, item)) for item in items]


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f} ms"


def median(name: str, seconds: list[float], target: str = "") -> Figure:
    return Figure(name, duration(statistics.median(seconds)), target)


def percentile_95(name: str, seconds: list[float], target: str = "") -> Figure:
    return Figure(name, duration(sorted(seconds)[int(0.95 * (len(seconds) - 1))]), target)


def table(title: str, columns: Mapping[str, list[Figure]]) -> str:
    """Every column has the same figures, in the same order."""
    rows = [
        [figures[0].name, *(figure.value for figure in figures), figures[0].target]
        for figures in zip(*columns.values(), strict=True)
    ]
    return markdown.table([title, *columns, "Target"], rows)
