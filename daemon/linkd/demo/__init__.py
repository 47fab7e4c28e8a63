"""An invented T20 between invented teams, and its report.

In `scorebook.txt`, "# Team: players" starts an innings and gives the batting order, "> Surname"
starts a bowler's over, and every other line is "runs [dismissal [fielder]] [review] | commentary".
Strike changes as it does on the field.
"""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from msgspec.structs import replace

from linkd.cricket.match import Delivery, Innings, Match, Player, Powerplay, Review, Wicket

MATCH_ID = "demo"

_CAPTAINS = ("Marcus Okonedo", "Daniel Oyelaran")
_POWERPLAYS = (Powerplay("mandatory", 0, 5),)
_BALL = re.compile(
    r"(?P<runs>\d)(?P<extra>wd|nb|lb)?( (?!review)(?P<kind>[a-z-]+))?( (?P<fielder>[A-Z]\w+))?"
    r"(?P<review> review)? \| (?P<text>.+)"
)


def report() -> str:
    """The headline, then paragraphs with blank lines between them."""
    return _read("report.txt")


@cache
def match() -> Match:
    pages = [page.strip().split("\n> ") for page in _read("scorebook.txt").split("# ")[1:]]
    first, second = (_side(heading) for heading, *_ in pages)
    setting = Innings(
        1, first[0].team, tuple(_play(1, pages[0][1:], first, second)), powerplays=_POWERPLAYS
    )
    chase = Innings(
        2,
        second[0].team,
        tuple(_play(2, pages[1][1:], second, first)),
        target=setting.runs + 1,
        target_overs=20,
        powerplays=_POWERPLAYS,
    )
    return Match(
        id=MATCH_ID,
        format="T20",
        teams=(setting.team, chase.team),
        dates=("2026-08-22",),
        players=(*first, *second),
        innings=(setting, chase),
        event="Lantern Cup (invented)",
        venue="Harbour Oval",
        city="Alderport",
        result=f"{chase.team} won by {10 - chase.wickets} wickets",
        winner=chase.team,
        overs=20,
    )


def _read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def _side(heading: str) -> list[Player]:
    team, names = heading.split(": ")
    return [
        Player(f"{name[0]} {name.split(maxsplit=1)[1]}", team, name, name in _CAPTAINS)
        for name in names.split(", ")
    ]


def _play(
    innings: int, overs: list[str], batting: list[Player], fielding: list[Player]
) -> Iterator[Delivery]:
    fielders = {player.name.split()[-1]: player.name for player in fielding}
    striker, partner, *waiting = (player.name for player in batting)
    for over, page in enumerate(overs):
        bowler = fielders[page.partition("\n")[0]]
        ball, rebowl = 1, 0
        for line in _BALL.finditer(page):
            runs, extra = int(line["runs"]), line["extra"]
            wickets: tuple[Wicket, ...] = ()
            if line["kind"]:
                helpers = (fielders[line["fielder"]],) if line["fielder"] else ()
                wickets = (Wicket(striker, line["kind"].replace("-", " "), helpers),)
            delivery = Delivery(
                *(innings, over, ball, rebowl),
                *(striker, bowler, partner),
                runs=0 if extra else runs,
                boundary=runs >= 4,
                wides=runs if extra == "wd" else 0,
                noballs=runs if extra == "nb" else 0,
                legbyes=runs if extra == "lb" else 0,
                wickets=wickets,
                review=Review(fielding[0].team, upheld=bool(wickets)) if line["review"] else None,
            )
            yield replace(delivery, text=f"{_lead_in(delivery)}, {line['text']}")
            if wickets:
                striker = waiting.pop(0)
            if delivery.is_legal and runs % 2:
                striker, partner = partner, striker
            ball, rebowl = (ball + 1, 0) if delivery.is_legal else (ball, rebowl + 1)
        striker, partner = partner, striker


def _lead_in(ball: Delivery) -> str:
    """How a commentator's line opens: "Whitlow to Renwick, FOUR"."""
    outcomes = {
        "OUT": ball.wickets,
        "SIX": ball.is_six,
        "FOUR": ball.is_four,
        "1 wide": ball.wides,
        "1 no ball": ball.noballs,
        "1 leg bye": ball.legbyes,
        "no run": ball.runs == 0,
        "1 run": ball.runs == 1,
    }
    outcome = next((words for words, applies in outcomes.items() if applies), f"{ball.runs} runs")
    return f"{ball.bowler.partition(' ')[2]} to {ball.batter.partition(' ')[2]}, {outcome}"
