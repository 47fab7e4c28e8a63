"""The benchmark's tables, each measured in a store of its own."""

import contextlib
import os
import tempfile
from collections.abc import Collection, Iterator
from importlib.util import find_spec
from pathlib import Path

from linkd import demo
from linkd.benchmark import inputs, reading, storage
from linkd.benchmark.figures import Figure, duration, median, seconds_for, table
from linkd.benchmark.processes import run_command
from linkd.library.store import Store

_STORE_GROWTH = 10
_FOOTBALL_MATCH = "football/skillcorner_2417/structured_data.json.gz"


def tables(data: Path | None, parts: Collection[str], runs: int) -> Iterator[str]:
    workloads = inputs.workloads(data, runs)
    reports = inputs.archive_reports(data) if data else [(demo.MATCH_ID, demo.report())]
    if {"http", "commands", "python", "browser"} & set(parts):
        yield table("One report", {w.name: list(_one_report(w, parts)) for w in workloads})
    if "load" in parts:
        yield table("Whole program", {"Measured": list(_whole(data, workloads[0], reports, runs))})
    if "store" in parts:
        yield table("Store", _by_store_size(data, reports, runs))


def _one_report(workload: inputs.Workload, parts: Collection[str]) -> Iterator[Figure]:
    with _empty_home() as scratch:
        with Store() as store:
            store.add(workload.copies)
        if "browser" in parts:
            from linkd.benchmark.browser import in_browser

            yield from in_browser(workload)
        if "commands" in parts:
            yield from reading.from_command_line(workload, scratch)
        if "python" in parts:
            yield from reading.from_python(workload)
        # Last, because it leaves corrections behind.
        if "http" in parts:
            yield from reading.over_http(workload)


def _whole(
    data: Path | None, workload: inputs.Workload, reports: storage.Reports, runs: int
) -> Iterator[Figure]:
    with _empty_home() as scratch:
        helps = [seconds_for(lambda: run_command("--help")) for _ in range(runs)]
        yield median("`linkd --help`", helps, "150 ms")
        seconds = seconds_for(lambda: _fill_store(data))
        if data:
            yield Figure("`linkd import` of the archive", duration(seconds), "15 s")
        yield storage.link_folder(reports, scratch)
        if data and (tracking := data / _FOOTBALL_MATCH).exists() and find_spec("kloppy"):
            seconds = seconds_for(lambda: run_command("football", "commentate", tracking))
            yield Figure("`linkd football commentate` on a whole match", duration(seconds))
        with Store() as store:
            store.add(workload.copies)
        yield from storage.under_load(workload, reports)


def _by_store_size(
    data: Path | None, reports: storage.Reports, runs: int
) -> dict[str, list[Figure]]:
    with _empty_home(), Store() as store:
        _fill_store(data)
        columns = {f"{len(store):,} stored": list(storage.with_store(reports, runs))}
        storage.multiply_store(_STORE_GROWTH)
        return columns | {f"{len(store):,} stored": list(storage.with_store(reports, runs))}


def _fill_store(data: Path | None) -> None:
    if data:
        run_command("import", inputs.archive(data))
    else:
        with Store() as store:
            store.add([demo.match()])


@contextlib.contextmanager
def _empty_home() -> Iterator[Path]:
    """Point this process and its children at a temporary store, and forbid crawling."""
    with tempfile.TemporaryDirectory(prefix="linkd-benchmark-") as folder:
        os.environ.update(LINKD_HOME=folder, LINKD_OFFLINE="1")
        yield Path(folder)
