"""Linking one report, over HTTP, from the command line and from Python."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import linkd
from linkd import demo
from linkd.benchmark.figures import Figure, median, percentile_95, seconds_each, seconds_for
from linkd.benchmark.inputs import Workload
from linkd.benchmark.processes import Daemon, run_command, serving


def over_http(workload: Workload) -> Iterator[Figure]:
    ids, text = [match.id for match in workload.copies], workload.text
    with serving() as daemon:
        yield median(
            "HTTP: first annotation",
            seconds_each(lambda each: daemon.call("annotate", match=each, text=text), ids),
            "250 ms per 1,000 words",
        )
        report = {"match": ids[-1], "text": text}
        yield median(
            "HTTP: the same again", seconds_each(lambda _: daemon.call("annotate", **report), ids)
        )
        selections = seconds_each(
            lambda span: daemon.call("link", **report, start=span[0], end=span[1]),
            workload.selections(),
        )
        yield median("HTTP: selection", selections, "10 ms")
        yield percentile_95("HTTP: selection, 95th percentile", selections, "25 ms")
        yield median(
            "HTTP: match sheet", seconds_each(lambda each: daemon.call("match", match=each), ids)
        )
        yield median(
            "HTTP: identify",
            seconds_each(lambda _: daemon.call("identify", text=text), ids),
        )
        yield median("HTTP: correction", _corrections(daemon, workload))


def _corrections(daemon: Daemon, workload: Workload) -> list[float]:
    report = {"match": workload.copies[-1].id, "text": workload.text, "choice": {"kind": "none"}}
    return seconds_each(
        lambda span: daemon.call("correct", **report, start=span[0], end=span[1]),
        workload.selections()[: len(workload.copies)],
    )


def from_command_line(workload: Workload, scratch: Path) -> Iterator[Figure]:
    report = scratch / "report.txt"
    report.write_text(workload.text, encoding="utf-8")
    for options in ("", " --json", " --html"):
        command = ["link", report, *options.split(), "--match"]
        yield median(
            f"`linkd link{options}`",
            [seconds_for(partial(run_command, *command, match.id)) for match in workload.copies],
        )


def from_python(workload: Workload) -> Iterator[Figure]:
    text, last = workload.text, workload.copies[-1]
    linkd.annotate(demo.match(), "The models load on first use.")
    yield median(
        "Python: `get_match`", seconds_each(lambda copy: linkd.get_match(copy.id), workload.copies)
    )
    yield median(
        "Python: first `annotate`",
        seconds_each(lambda match: linkd.annotate(match, text), workload.copies),
    )
    yield median(
        "Python: `link`",
        seconds_each(lambda span: linkd.link(last, text, *span), workload.selections()),
    )
