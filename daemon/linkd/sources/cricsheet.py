"""Cricsheet's JSON match files: facts without prose."""

import datetime
import json
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field

from linkd.cricket.match import Delivery, Format, Innings, Match, Player, Powerplay, Review, Wicket
from linkd.errors import BadInput
from linkd.sources.text import one_line, unaccented

_FORMATS: dict[str, Format] = {
    "Test": "Test",
    "MDM": "Test",
    "ODI": "ODI",
    "ODM": "ODI",
    "T20": "T20",
    "IT20": "T20",
}
_HUNDRED_BALLS_PER_SET = 5
MOST_BALLS = 10_000  # the longest Test had about 5,500

_Name = Annotated[str, Meta(min_length=1, max_length=200)]
_Words = Annotated[str, Meta(max_length=500)]
_Runs = Annotated[int, Meta(ge=0, le=50)]
_Count = Annotated[int, Meta(ge=0, le=5000)]
_Overs = Annotated[float, Meta(ge=0, le=5000)]


class _BallRuns(Struct, gc=False):
    batter: _Runs
    total: _Runs
    non_boundary: bool = False


class _Extras(Struct, frozen=True, gc=False):
    wides: _Runs = 0
    noballs: _Runs = 0
    byes: _Runs = 0
    legbyes: _Runs = 0
    penalty: _Runs = 0


class _Fielder(Struct):
    name: _Words = ""


class _Wicket(Struct):
    player_out: _Name
    kind: _Name
    fielders: tuple[_Fielder, ...] = ()


class _Review(Struct):
    by: _Name
    decision: str = ""


class _Ball(Struct, gc=False):
    batter: _Name
    bowler: _Name
    non_striker: _Name
    runs: _BallRuns
    extras: _Extras | None = None
    wickets: Annotated[tuple[_Wicket, ...], Meta(max_length=10)] = ()
    review: _Review | None = None


class _Over(Struct, gc=False):
    over: _Count
    deliveries: Annotated[list[_Ball], Meta(max_length=100)]


class _Target(Struct, frozen=True):
    runs: _Count | None = None
    overs: _Overs | None = None


class _Powerplay(Struct):
    type: _Name
    first: _Overs = field(name="from")
    last: _Overs = field(name="to")


class _Penalties(Struct, frozen=True):
    pre: _Count = 0
    post: _Count = 0


class _Innings(Struct):
    team: _Name
    overs: tuple[_Over, ...] = ()
    target: _Target = _Target()
    declared: bool = False
    super_over: bool = False
    powerplays: tuple[_Powerplay, ...] = ()
    penalty_runs: _Penalties = _Penalties()


class _Margin(Struct, frozen=True):
    innings: _Count = 0
    runs: _Count = 0
    wickets: _Count = 0


class _Outcome(Struct, frozen=True):
    winner: _Words = ""
    by: _Margin = _Margin()
    result: _Words = ""
    method: _Words = ""
    eliminator: _Words = ""
    bowl_out: _Words = ""


class _Event(Struct, frozen=True):
    name: _Words = ""


class _Info(Struct):
    teams: tuple[_Name, _Name]
    dates: Annotated[list[datetime.date], Meta(min_length=1, max_length=20)]
    match_type: str
    players: dict[_Name, Annotated[list[_Name], Meta(max_length=50)]]
    gender: Literal["male", "female"] = "male"
    balls_per_over: Annotated[int, Meta(ge=4, le=10)] = 6
    outcome: _Outcome = _Outcome()
    event: _Event = _Event()
    venue: _Words = ""
    city: _Words = ""
    overs: _Count | None = None


class _File(Struct):
    info: _Info
    innings: Annotated[list[_Innings], Meta(max_length=20)]


_DECODER = msgspec.json.Decoder(_File, strict=False)


def read_match(match_id: str, raw: bytes) -> Match:
    """Read one match file, or raise BadInput with the cause."""
    file = _decode(raw)
    info = file.info
    if info.match_type not in _FORMATS:
        raise BadInput(f"Its match_type is {info.match_type[:20]!r}. Use {', '.join(_FORMATS)}.")
    if info.teams[0] == info.teams[1]:
        raise BadInput("Its two teams have the same name. Correct info.teams.")
    for team in (*info.players, *(part.team for part in file.innings)):
        if team not in info.teams:
            raise BadInput(f"The team {team!r} is not among info.teams. Correct its name.")
    if sum(len(over.deliveries) for part in file.innings for over in part.overs) > MOST_BALLS:
        raise BadInput(f"It has over {MOST_BALLS:,} balls. Give one match to a file.")
    innings = tuple(_innings(n, part) for n, part in enumerate(file.innings, 1))
    hundred = info.balls_per_over == _HUNDRED_BALLS_PER_SET
    return Match(
        id=match_id,
        format="Hundred" if hundred else _FORMATS[info.match_type],
        teams=info.teams,
        dates=tuple(day.isoformat() for day in sorted(info.dates)),
        players=_players(info, innings),
        innings=innings,
        gender=info.gender,
        event=one_line(info.event.name),
        venue=one_line(info.venue),
        city=one_line(info.city),
        result=_result(info.outcome),
        winner=info.outcome.winner,
        overs=info.overs,
        balls_per_over=info.balls_per_over,
        finished=info.outcome != _Outcome(),
    )


def _decode(raw: bytes) -> _File:
    advice = "Use a match file in JSON from https://cricsheet.org/downloads/."
    try:
        return _DECODER.decode(raw.decode(json.detect_encoding(raw)))
    except UnicodeError:
        raise BadInput("It is not UTF-8 text. Save it as UTF-8.") from None
    except msgspec.ValidationError as error:
        raise BadInput(f"It is not a Cricsheet match: {error}. {advice}") from None
    except msgspec.DecodeError as error:
        cause = f"It is not valid JSON: {error}" if raw.strip() else "It is empty"
        raise BadInput(f"{cause}. {advice}") from None
    except RecursionError:
        raise BadInput(f"Its JSON is nested too deeply. {advice}") from None


def _players(info: _Info, all_innings: tuple[Innings, ...]) -> tuple[Player, ...]:
    """The squads, and whoever else batted or bowled."""
    teams = {name: team for team in info.teams for name in info.players.get(team, ())}
    for innings in all_innings:
        fielding = info.teams[innings.team == info.teams[0]]
        for ball in innings.deliveries:
            if not (ball.batter in teams and ball.bowler in teams and ball.non_striker in teams):
                teams.setdefault(ball.batter, innings.team)
                teams.setdefault(ball.non_striker, innings.team)
                teams.setdefault(ball.bowler, fielding)
    return tuple(Player(name, team) for name, team in teams.items())


def _result(outcome: _Outcome) -> str:
    method = f" ({outcome.method})" if outcome.method else ""
    if outcome.winner:
        by = outcome.by
        count, unit = (by.wickets, "wicket") if by.wickets else (by.runs, "run")
        innings = "an innings and " if by.innings else ""
        margin = f" by {innings}{count} {unit}{'s' * (count != 1)}" if count else ""
        return f"{outcome.winner} won{margin}{method}"
    if outcome.eliminator:
        return f"Match tied ({outcome.eliminator} won the tie-break)"
    if outcome.bowl_out:
        return f"Match tied ({outcome.bowl_out} won the bowl-out)"
    words = {"draw": "Match drawn", "tie": "Match tied"}
    return words.get(outcome.result, outcome.result.capitalize()) + method


def _innings(number: int, part: _Innings) -> Innings:
    deliveries: list[Delivery] = []
    previous = -1
    for over in part.overs:
        if over.over <= previous:
            raise BadInput(
                f"In innings {number}, over {over.over} follows over {previous}. "
                "List each over once, in order."
            )
        previous = over.over
        deliveries += _over(number, over)
    return Innings(
        number,
        part.team,
        tuple(deliveries),
        target=part.target.runs,
        target_overs=part.target.overs,
        declared=part.declared,
        super_over=part.super_over,
        powerplays=tuple(Powerplay(p.type, int(p.first), int(p.last)) for p in part.powerplays),
        penalty_before=part.penalty_runs.pre,
        penalty_after=part.penalty_runs.post,
    )


def _over(innings: int, over: _Over) -> list[Delivery]:
    deliveries = []
    ball, rebowl = 1, 0
    for item in over.deliveries:
        runs = item.runs
        delivery = Delivery(
            innings,
            over.over,
            ball,
            rebowl,
            item.batter,
            item.bowler,
            item.non_striker,
            runs.batter,
            runs.batter in (4, 6) and not runs.non_boundary,
        )
        total, legal = runs.batter, True
        if item.extras or item.wickets or item.review:
            delivery = _with_incidents(delivery, item)
            total, legal = delivery.total, delivery.is_legal
        if total != runs.total:
            raise BadInput(
                f"Ball {delivery.label} of innings {innings} has a total of {runs.total}, "
                f"but its runs and extras make {total}. Correct one of them."
            )
        deliveries.append(delivery)
        ball, rebowl = (ball + 1, 0) if legal else (ball, rebowl + 1)
    return deliveries


def _keyword(typed: str) -> str:
    """As Cricsheet spells it, whatever case or stop a person gave it."""
    return unaccented(typed).strip(" .").lower()


def _with_incidents(delivery: Delivery, item: _Ball) -> Delivery:
    return msgspec.structs.replace(
        delivery,
        **msgspec.structs.asdict(item.extras or _Extras()),
        wickets=tuple(
            Wicket(w.player_out, _keyword(w.kind), tuple(f.name for f in w.fielders if f.name))
            for w in item.wickets
        ),
        review=item.review and Review(item.review.by, _keyword(item.review.decision) == "upheld"),
    )
