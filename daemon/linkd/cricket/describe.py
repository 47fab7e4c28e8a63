"""Words for a ball and for counts, made from the facts."""

import re
from collections.abc import Callable

from linkd.cricket.match import Delivery, Wicket

Namer = Callable[[str], str]
"""Gives the name that a player is called by: "Bairstow" for "JM Bairstow"."""

_COUNTED = "(?:runs?|wides?|no balls?|(?:leg )?byes?)"
# How commentators open a line: "Broad to Warner, 1 run, OUT, ". It says nothing that facts do not.
_LEAD_IN = re.compile(
    r"[^,]{1,60} to (?P<batter>[^,]{1,60})"
    r"(?:, (?:\(no ball\) )?(?:no run|OUT|out [^!,]{1,60}(?=!!)|(?:FOUR|SIX)(?: runs)?"
    rf"|\d {_COUNTED}|{_COUNTED}(?=,|$))\b){{1,3}}[,.!]* *"
)
# How they close a wicket: "Finch c Root b Wood 23 (41m 27b 4x4 0x6) SR: 85.18", or "23(27) [4s-4]".
_SCORECARD_LINE = re.compile(
    r"(?:;|(?<=[.!?]) )(?:[^.!?;]|\?\w){1,90} \d{1,3}"
    r"(?: \((?:\d+m )?\d+b \d+x4|\(\d+\)(?= \[[46]s-|$|[A-Z]))"
)
_RUNS = ("no run", "a single", "two", "three", "four", "five", "six", "seven")
_SENTENCES = {
    "bowled": "{bowler} bowls {player}",
    "caught": "{player} is caught{by} off {bowler}",
    "caught and bowled": "{player} is caught and bowled by {bowler}",
    "hit wicket": "{player} is out hit wicket to {bowler}",
    "lbw": "{player} is lbw to {bowler}",
    "retired hurt": "{player} retires hurt",
    "retired not out": "{player} retires, not out",
    "retired out": "{player} retires out",
    "run out": "{player} is run out{by}",
    "stumped": "{player} is stumped{by} off {bowler}",
}


def counted(number: int, noun: str, plural: str = "") -> str:
    """Write "1 run", "2 runs", "3 sixes"."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    is_teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if is_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def commentary(ball: Delivery) -> str:
    """The commentator's own words, without the outcome before them or a scorecard line after."""
    words = ball.text
    # "Pushed to cover, no run" has the same form, but names nobody.
    if (lead_in := _LEAD_IN.match(words)) and not lead_in["batter"].islower():
        words = words[lead_in.end() :]
    if ball.wickets and (line := _SCORECARD_LINE.search(words)):
        words = words[: line.start()]
    return words[:1].upper() + words[1:]


def outcome(ball: Delivery) -> str:
    """In a few words: "four", "2 leg byes", "1 run, out"."""
    parts = [*_extras(ball)]
    if ball.is_four or ball.is_six:
        parts.append(_RUNS[ball.runs])
    elif ball.runs:
        parts.append(counted(ball.runs, "run"))
    if ball.wickets:
        parts.append("out" if ball.dismissals else "retired")
    return ", ".join(parts) or "no run"


def mark(ball: Delivery) -> str:
    """As a scorer would: "4", "W", "2lb"."""
    if ball.dismissals:
        return "W"
    extras = {"wd": ball.wides, "nb": ball.noballs, "lb": ball.legbyes, "b": ball.byes}
    suffix = next((letters for letters, runs in extras.items() if runs), "")
    return f"{ball.total}{suffix}" if ball.total else "•"


def line(ball: Delivery, called: Namer) -> str:
    """Sentences to stand in for commentary."""
    batter, bowler = called(ball.batter), called(ball.bowler)
    sentences = []
    if extras := _extras(ball):
        sentences.append(f"{bowler} to {batter}: {' and '.join(extras)}")
    if ball.is_four or ball.is_six:
        sentences.append(f"{batter} hits {bowler} for {_RUNS[ball.runs]}")
    elif ball.runs:
        runs = _RUNS[ball.runs] if ball.runs < len(_RUNS) else ball.runs
        sentences.append(f"{batter} takes {runs} off {bowler}")
    elif not (extras or ball.dismissals):
        sentences.append(f"{batter} does not score off {bowler}")
    for wicket in ball.wickets:
        fielders = " and ".join(map(called, wicket.fielders))
        sentences.append(
            _SENTENCES.get(wicket.kind, "{player} is out, {kind}").format(
                player=called(wicket.player),
                bowler=bowler,
                by=fielders and f" by {fielders}",
                kind=wicket.kind,
            )
        )
    return ". ".join(sentences) + "."


def how_out(wicket: Wicket, bowler: str, called: Namer) -> str:
    """As on a scorecard: "c Bairstow b Archer"."""
    fielders, bowled = "/".join(map(called, wicket.fielders)), f"b {called(bowler)}"
    match wicket.kind:
        case "bowled":
            return bowled
        case "caught and bowled":
            return f"c & {bowled}"
        case "caught" | "stumped" if fielders:
            return f"{'c' if wicket.kind == 'caught' else 'st'} {fielders} {bowled}"
        case "caught" | "stumped" | "lbw" | "hit wicket":
            return f"{wicket.kind} {bowled}"
    return f"{wicket.kind} ({fielders})" if fielders else wicket.kind


def _extras(ball: Delivery) -> list[str]:
    if not ball.extras:
        return []
    runs = {
        "wide": ball.wides,
        "no-ball": ball.noballs,
        "bye": ball.byes,
        "leg bye": ball.legbyes,
        "penalty run": ball.penalty,
    }
    return [counted(number, noun) for noun, number in runs.items() if number]
