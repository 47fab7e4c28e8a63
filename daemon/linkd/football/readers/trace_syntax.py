"""Splits the paper's trace format (its Figure 1) into sections of samples and actions."""

import re
import sys
from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field

from linkd.errors import BadInput
from linkd.football.tracking import AWAY, HOME

MAX_SAMPLES = 250_000  # nearly seven hours at the paper's ten a second
MAX_PEOPLE = 64
MAX_ACTIONS = 2_000_000
_MAX_LINE = 500

_NUMBER = r"[-+]?(?:\d{1,9}(?:\.\d{0,30})?|\.\d{1,30})(?:e-\d{1,3})?"
_SAMPLE = re.compile(rf"(\d{{1,9}}),\(({_NUMBER}),({_NUMBER}),({_NUMBER})\)(?:,({_NUMBER}))?")
_ACTION = re.compile(rf"\(?({_NUMBER}),(.*)")
_ACTION_NAME = re.compile(r"e(?:actiontype|personballaction)[\w-]*")
_COLUMN_NAMES = re.compile(r"\(?(?:index|time),.*")
_SQUAD = re.compile(r"(home|away)\D*(\d{1,4})")
_OFFICIAL = re.compile(r"(referee|linesman|official|assistant)\D*(\d{0,4})")
# The figure ends a section with squares, and shows the rows that it leaves out as a colon.
_FILLER = "■:\ufeff\x00"


class BadTrace(BadInput):
    """A fault in a trace, whose message does not yet name the file."""


@dataclass(frozen=True, slots=True, order=True)
class Subject:
    kind: str  # "ball", "player", or what the trace calls an official
    team: int = HOME
    index: int = 0


BALL = Subject("ball")


@dataclass(frozen=True, slots=True)
class Action:
    seconds: float
    name: str  # in lower case
    subject: Subject


@dataclass(slots=True)
class Trace:
    period_s: float = 0.0
    # Five numbers a sample: its index, x, y, z and facing angle.
    samples: dict[Subject, "array[float]"] = field(default_factory=dict)
    actions: list[Action] = field(default_factory=list)


def parse_trace(lines: Iterable[str]) -> Trace:
    trace = Trace()
    heading, subject = "", BALL
    for number, written in enumerate(lines, start=1):
        line = "".join(written.split()).strip(_FILLER).lower()
        try:
            if len(line) > _MAX_LINE:
                raise ValueError(f"it is over {_MAX_LINE} characters long")
            if line.startswith("---"):
                heading = _heading(line)
                subject = _subject(line) if heading in ("position", "action") else BALL
            elif not line or (line[0] in "(it" and _COLUMN_NAMES.fullmatch(line)):
                continue
            elif heading == "position":
                _add_sample(trace, subject, line)
            elif heading == "action":
                _add_action(trace, subject, line)
            elif _SAMPLE.fullmatch(line):
                raise ValueError("put samples under a '-----Position samples for ...' heading")
            elif heading == "general":
                _add_setting(trace, line)
        except ValueError as error:
            raise BadTrace(f"line {number}, {written.strip()[:60]!r}: {error}.") from error
    if not trace.period_s:
        raise BadTrace(
            "no sample period. Add 'Sample period:0.1' under '-----General Information'."
        )
    if not trace.samples:
        raise BadTrace("no positions. Add a '-----Position & orientation samples' section.")
    return trace


def _heading(line: str) -> str:
    return next((word for word in ("general", "position", "action") if word in line), "")


def _subject(line: str) -> Subject:
    if found := _SQUAD.search(line):
        return Subject("player", HOME if found[1] == "home" else AWAY, int(found[2]))
    if found := _OFFICIAL.search(line):
        return Subject(found[1], index=int(found[2] or 0))
    if "ball" in line:
        return BALL
    raise ValueError("name the ball, a referee, or a player as (Squad type:Home, Index:0)")


def _add_setting(trace: Trace, line: str) -> None:
    key, _, value = line.partition(":")
    if key == "version" and value != "1":
        raise ValueError("only version 1 is known")
    if key == "sampleperiod":
        if not re.fullmatch(_NUMBER, value) or not 0.01 <= float(value) <= 0.5:
            raise ValueError("give the sample period in seconds, from 0.01 to 0.5")
        trace.period_s = float(value)


def _add_sample(trace: Trace, subject: Subject, line: str) -> None:
    found = _SAMPLE.fullmatch(line)
    if not found:
        raise ValueError("write a sample as 0, (50, 0, 0), 270")
    if int(found[1]) >= MAX_SAMPLES:
        raise ValueError(f"a trace holds at most {MAX_SAMPLES:,} samples")
    samples = trace.samples.get(subject)
    if samples is None:
        if len(trace.samples) >= MAX_PEOPLE:
            raise ValueError(f"a trace follows at most {MAX_PEOPLE} moving objects")
        samples = trace.samples[subject] = array("f")
    elif int(found[1]) <= samples[-5]:
        raise ValueError("give each object's samples once, in order, counting on through half-time")
    samples.extend(map(float, found.groups("nan")))


def _add_action(trace: Trace, subject: Subject, line: str) -> None:
    found = _ACTION.fullmatch(line)
    name = found and _ACTION_NAME.search(found[2])
    if not found or not name:
        raise ValueError("write an action as (1.5, eActionTypeWalking1)")
    if subject == BALL and _SQUAD.search(found[2]):
        subject = _subject(found[2])
    if len(trace.actions) >= MAX_ACTIONS:
        raise ValueError(f"a trace holds at most {MAX_ACTIONS:,} actions")
    trace.actions.append(Action(float(found[1]), sys.intern(name[0]), subject))
