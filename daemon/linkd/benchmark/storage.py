"""What depends on the number of stored matches, and on a long day's use."""

import contextlib
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from msgspec.structs import replace

import linkd
from linkd.api.matches import MatchUnclear
from linkd.benchmark.figures import Figure, duration, median, seconds_each, seconds_for
from linkd.benchmark.inputs import Workload
from linkd.benchmark.processes import run_command, serving
from linkd.cricket.match import Match
from linkd.library.store import Store

Reports = list[tuple[str, str]]

_IDENTIFIED = 50
_IN_A_FOLDER = 100
_IN_A_DAY = 500
_MATCHES_PER_COMMIT = 100
_TABS = 50
_IDLE_S = 10


def multiply_store(times: int) -> None:
    """Store every match again under other ids and earlier dates."""
    with Store() as store:
        ids = [listing.id for listing in store.search(limit=None)]
        for first in range(0, len(ids), _MATCHES_PER_COMMIT):
            batch = [store.get(match_id) for match_id in ids[first : first + _MATCHES_PER_COMMIT]]
            store.add([_earlier(match, n) for match in batch if match for n in range(1, times)])


def _earlier(match: Match, copy: int) -> Match:
    """A copy without its first balls: the same players, with other scores."""
    dates = (date.fromisoformat(day) - timedelta(days=400 * copy) for day in match.dates)
    innings = tuple(replace(part, deliveries=part.deliveries[7 * copy :]) for part in match.innings)
    return replace(match, id=f"{match.id}-{copy}", dates=tuple(map(str, dates)), innings=innings)


def with_store(reports: Reports, runs: int) -> Iterator[Figure]:
    with Store() as store:
        yield Figure("On disk", f"{store.size() / 1e6:.0f} MB")
    texts = [text for _, text in reports[:: max(1, len(reports) // _IDENTIFIED)]]
    yield median(
        "`linkd serve` to its first link", [_first_link(*reports[0]) for _ in range(runs)], "2 s"
    )
    with serving() as daemon:
        identify = seconds_each(lambda text: daemon.call("identify", text=text), texts)
        yield median("HTTP: identify", identify, "30 ms")
        queries = ["australia", "india 2019", "women t20", "no such team"] * runs
        searches = seconds_each(lambda query: daemon.call("matches", query=query), queries)
        yield median("HTTP: search", searches)
    yield median("Python: `find_match`", seconds_each(_find_match, texts))
    yield median("`linkd matches`", seconds_each(partial(run_command, "matches"), queries[:runs]))


def _first_link(match_id: str, text: str) -> float:
    began = time.perf_counter()
    with serving() as daemon:
        daemon.call("link", match=match_id, text=text, start=0, end=40)
        return time.perf_counter() - began


def _find_match(text: str) -> None:
    with contextlib.suppress(MatchUnclear):
        linkd.find_match(text)


def link_folder(reports: Reports, scratch: Path) -> Figure:
    folder = scratch / "reports"
    folder.mkdir()
    for match_id, text in reports[:_IN_A_FOLDER]:
        (folder / f"{match_id}.txt").write_text(text, encoding="utf-8")
    # It ends in failure if even one report's match is unclear.
    seconds = seconds_for(lambda: run_command("link", folder, "--json", may_fail=True))
    count = min(len(reports), _IN_A_FOLDER)
    return Figure(f"`linkd link` on {count} reports, finding their matches", duration(seconds))


def under_load(workload: Workload, reports: Reports) -> Iterator[Figure]:
    match = workload.copies[0]
    with serving() as daemon:

        def memory(when: str) -> Figure:
            megabytes = daemon.process.memory_info().rss / 1e6
            return Figure(f"Daemon's memory {when}", f"{megabytes:.0f} MB", "350 MB")

        def read(number: int, match_id: str, text: str) -> None:
            daemon.call("match", match=match_id)
            daemon.call("annotate", match=match_id, text=f"{text}\n\nEdition {number}.")

        yield memory("at start")
        waits: list[float] = []
        began = time.perf_counter()
        with ThreadPoolExecutor(_TABS) as pool:
            tabs = [pool.submit(read, tab, match.id, workload.text) for tab in range(_TABS)]
            while not waits or not all(tab.done() for tab in tabs):
                waits.append(seconds_for(lambda: daemon.call("health")))
                time.sleep(0.02)
        for tab in tabs:
            tab.result()
        yield Figure(f"{_TABS} tabs annotating at once", duration(time.perf_counter() - began))
        yield median("`/v1/health` meanwhile", waits)
        yield Figure("`/v1/health` meanwhile, at worst", duration(max(waits)))

        for number, report in enumerate(islice(cycle(reports), _IN_A_DAY)):
            read(number, *report)
        yield memory(f"after {_IN_A_DAY} different reports")

        time.sleep(1)
        before = sum(daemon.process.cpu_times()[:2])
        time.sleep(_IDLE_S)
        used = sum(daemon.process.cpu_times()[:2]) - before
        yield Figure(f"Daemon's CPU time in {_IDLE_S} idle seconds", duration(used), "none")
