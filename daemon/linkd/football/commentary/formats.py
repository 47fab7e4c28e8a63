"""Commentary as text, JSON lines or WebVTT subtitles."""

import html
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

import orjson

from linkd.football.commentary.commentator import Line
from linkd.football.commentary.names import player_name
from linkd.football.tracking import Tracking

_SHORTEST_CUE_S = 3.0


def clock_text(tracking: Tracking, frame: int) -> str:
    """Return the match clock, with added time as 45+1:30."""
    seconds, end = int(tracking.clock[frame]), int(tracking.whistle_due[frame])
    if seconds > end:
        return f"{end // 60}+{(seconds - end) // 60}:{(seconds - end) % 60:02}"
    return f"{seconds // 60}:{seconds % 60:02}"


def describe(tracking: Tracking, line: Line) -> dict[str, object]:
    event = line.event
    return {
        "clock": clock_text(tracking, event.frame),
        "period": int(tracking.period[event.frame]),
        "time": round(float(tracking.time[event.frame]), 2),
        "began": round(float(tracking.time[event.start]), 2),
        "kind": event.kind.value,
        "manner": event.manner,
        "importance": line.importance,
        "team": tracking.teams[event.team],
        "player": player_name(tracking, event.player),
        "other": player_name(tracking, event.other),
        "score": line.score,
        "text": line.text,
    }


def as_text(tracking: Tracking, lines: Sequence[Line]) -> Iterator[str]:
    for line in lines:
        yield f"{clock_text(tracking, line.event.frame):>7}  {line.text}"


def as_json_lines(tracking: Tracking, lines: Sequence[Line]) -> Iterator[str]:
    for line in lines:
        yield orjson.dumps(describe(tracking, line)).decode()


def as_webvtt(tracking: Tracking, lines: Sequence[Line]) -> Iterator[str]:
    """Time the cues for a video that starts at the kick-off and leaves out the interval."""
    yield "WEBVTT"
    cues = [
        (float(tracking.time[frame]), list(said))
        for frame, said in groupby(lines, lambda line: line.event.frame)
    ]
    for (start, said), following in zip_longest(cues, cues[1:]):
        end = start + max(_SHORTEST_CUE_S, sum(line.duration_s for line in said) + 1)
        end = min(end, following[0]) if following else end
        yield f"\n{_timestamp(start)} --> {_timestamp(end)}"
        yield from (html.escape(line.text, quote=False) for line in said)


def _timestamp(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"


FORMATS = {"text": as_text, "jsonl": as_json_lines, "vtt": as_webvtt}
