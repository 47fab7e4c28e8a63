"""Links many report files, on several cores once there are enough of them to gain by it."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

import linkd
from linkd.api.report_file import SUFFIXES, read_report
from linkd.cli.startup import import_linker
from linkd.cricket.match import Match
from linkd.errors import BadInput, LinkdError
from linkd.linking.link import Link

PAGE_ENDING = ".linked.html"

# Each process takes as long to load the models as to link this many reports.
_REPORTS_PER_PROCESS = 8
# Each holds its own copy of the models and libraries, of some 150 MB.
_MOST_PROCESSES = 8


@dataclass(frozen=True, slots=True)
class LinkedReport:
    match: Match
    text: str
    links: list[Link]


def reports_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = sorted(
        file
        for file in path.rglob("*")
        if file.suffix.lower() in SUFFIXES
        and not file.name.endswith(PAGE_ENDING)
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
        and file.is_file()
    )
    if not found:
        raise BadInput(f"{path} has no reports. Save them as {', '.join(SUFFIXES)} files.")
    return found


def link_all(paths: list[Path], match_id: str | None) -> Iterator[tuple[Path, LinkedReport | str]]:
    """Yield, in order, each report linked or the reason why it could not be."""
    named = None if match_id is None else linkd.get_match(match_id)
    workers = max(1, min(os.cpu_count() or 1, _MOST_PROCESSES, len(paths) // _REPORTS_PER_PROCESS))
    console = Console(stderr=True)
    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=len(paths) == 1 or not console.is_terminal,
    )
    with _pool(workers) as pool, progress:
        started = ((path, _start(pool, path, named)) for path in paths)
        # Only a few reports are ever in memory, however large the folder.
        pending = deque(islice(started, 2 * workers))
        for _ in progress.track(paths, description="Linking"):
            path, job = pending.popleft()
            pending.extend(islice(started, 1))
            try:
                yield path, job.result()
            except LinkdError as error:
                yield path, str(error)


def _pool(workers: int) -> Executor:
    if workers == 1:
        return ThreadPoolExecutor(1)
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _prepare_worker)


def _prepare_worker() -> None:
    # Ctrl-C reaches the whole group of processes, and only their parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    import_linker()


def _start(pool: Executor, path: Path, match: Match | None) -> Future[LinkedReport]:
    """Matches are found in this process, so that the source gets one request at a time."""
    try:
        text = read_report(path)
        return pool.submit(_link, match or linkd.find_match(text), text)
    except LinkdError as error:
        failed = Future[LinkedReport]()
        failed.set_exception(error)
        return failed


def _link(match: Match, text: str) -> LinkedReport:
    return LinkedReport(match, text, linkd.annotate(match, text))
