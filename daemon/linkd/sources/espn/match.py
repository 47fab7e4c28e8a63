"""A summary and its commentary, as a match."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from linkd.cricket.match import Delivery, Format, Innings, Match, Player, Powerplay, Review
from linkd.sources.espn import header
from linkd.sources.espn.balls import Names, deliveries, in_sets
from linkd.sources.espn.notes import InningsNotes, notes_by_innings
from linkd.sources.espn.replies import Item, Linescore, Malformed, Summary, Team
from linkd.sources.text import from_html

_OVERS: dict[Format, int] = {"ODI": 50, "T20": 20, "Hundred": 20}
_OPENING_POWERPLAY_OVERS: dict[Format, int] = {"ODI": 10, "T20": 6, "Hundred": 5}
_PENALTIES = (5, 10, 15, 20)


@dataclass(frozen=True, slots=True)
class Account:
    """`expected` is how many balls the summary counts; `whole`, that none of them is missing."""

    match: Match
    expected: int
    whole: bool


def read_match(match_id: str, summary: Summary, items: Iterable[Item]) -> Account:
    match, names = _outline(match_id, summary), Names(summary)
    periods = _in_order(items)
    scores = {
        line.period: (side.team, line)
        for side in summary.competition.competitors
        for line in side.linescores
        if line.is_batting
    }
    notes = notes_by_innings(summary.notes)
    players = {
        name: Player(name, team, from_html(member.athlete.display_name), member.captain)
        for roster in summary.rosters
        for member in roster.roster
        if (name := names.of(member.athlete)) and (team := _side(summary, match, roster.team))
    }
    all_innings = []
    for number in range(1, max(periods, default=0) + 1):
        balls = periods.get(number, [])
        listed, line = scores.get(number, (Team(), Linescore()))
        batting = _batting_side(summary, match, [*(i.team for i in balls[:1]), listed])
        batting = batting or _side_of_batters(balls, names, players)
        innings = _innings(match, Innings(number, batting, ()), balls, line, names)
        all_innings.append(_with_notes(match, summary, innings, notes.get(number, InningsNotes())))
        # Substitutes are not in the rosters.
        for item in balls:
            roles = (item.batsman, batting), (item.other_batsman, batting)
            for role, team in (*roles, (item.bowler, _other(match, batting))):
                if (name := names.of(role.athlete)) and name not in players:
                    players[name] = Player(name, team, from_html(role.athlete.display_name))
    match = replace(match, innings=tuple(all_innings), players=tuple(players.values()))
    expected = summary.competition.commentary_count
    return Account(
        match, expected, _is_whole(match, expected, [line for _, line in scores.values()])
    )


def _outline(match_id: str, summary: Summary) -> Match:
    competition = summary.competition
    teams = [header.team_name(side.team.display_name) for side in competition.competitors]
    if len(teams) != 2 or not all(teams) or teams[0] == teams[1]:
        raise Malformed("its summary does not name two teams")
    one, other = teams
    dates = header.local_dates(summary.header.description, competition.date)
    leagues = [str(league.id) for league in summary.header.leagues]
    match_format = header.match_format(competition.match_class, set(leagues), len(dates))
    state = competition.status.type
    first = competition.competitors[0]
    league = next((league for league in leagues if league.isascii() and league.isdigit()), "")
    return Match(
        id=match_id,
        format=match_format,
        teams=(one, other),
        dates=dates,
        players=(),
        innings=(),
        gender="female"
        if header.is_womens(competition.match_class, first.team.display_name)
        else "male",
        event=header.event_name(summary.header.description),
        venue=from_html(summary.game_info.venue.full_name),
        city=from_html(summary.game_info.venue.address.city),
        result=from_html(competition.status.summary).replace(" inns &", " innings and"),
        winner=one if first.winner else other if competition.competitors[1].winner else "",
        overs=_OVERS.get(match_format),
        balls_per_over=5 if match_format == "Hundred" else 6,
        finished=state.state == "post" and state.description != "Stumps",
        commentary_url=league
        and f"https://www.espn.com/cricket/series/{league}/commentary/{match_id}",
    )


def _in_order(items: Iterable[Item]) -> dict[int, list[Item]]:
    """Ids restart in each innings and do not sort. Of a repeated ball, keep the fullest."""
    unique: dict[tuple[int, str], Item] = {}
    for item in items:
        key = item.period, str(item.id)
        if item.text or key not in unique:
            unique[key] = item
    periods = defaultdict[int, list[Item]](list)
    for item in sorted(unique.values(), key=lambda item: (item.over.number, item.over.ball)):
        periods[item.period].append(item)
    return dict(periods)


def _side(summary: Summary, match: Match, team: Team) -> str:
    sides = zip(summary.competition.competitors, match.teams, strict=True)
    return next((name for side, name in sides if team.id and str(side.team.id) == str(team.id)), "")


def _batting_side(summary: Summary, match: Match, teams: Sequence[Team]) -> str:
    return next(filter(None, (_side(summary, match, team) for team in teams)), "")


def _side_of_batters(items: Sequence[Item], names: Names, players: dict[str, Player]) -> str:
    for item in items:
        if player := players.get(names.of(item.batsman.athlete)):
            return player.team
    raise Malformed("its commentary does not say which side is batting")


def _other(match: Match, team: str) -> str:
    return match.teams[team == match.teams[0]]


def _innings(
    match: Match, empty: Innings, items: Sequence[Item], line: Linescore, names: Names
) -> Innings:
    balls = tuple(deliveries(items, names))
    if match.format == "Hundred":
        balls = tuple(in_sets(balls, match.balls_per_over))
    before = balls[0].penalty if balls else 0
    if before:
        balls = (replace(balls[0], penalty=0), *balls[1:])
    # The last ball has the target and the limit as they stood after any rain.
    target = line.target or (items[-1].innings.target if items else 0)
    limit = items[-1].over.limit if items and target and match.overs else 0
    innings = replace(
        empty,
        deliveries=balls,
        penalty_before=before,
        target=target or None,
        target_overs=limit or None,
        declared=line.description == "declared",
        super_over=match.format != "Test" and empty.number > 2,
    )
    awarded = line.runs - innings.runs
    if awarded in _PENALTIES and _has_every_over(innings, line):
        return replace(innings, penalty_after=awarded)
    return innings


def _with_notes(match: Match, summary: Summary, innings: Innings, notes: InningsNotes) -> Innings:
    last_of_label = {ball.label: ball for ball in innings.deliveries}

    def reviewed(ball: Delivery) -> Delivery:
        noted = notes.reviews.get(ball.label)
        if not noted or last_of_label[ball.label] is not ball:
            return ball
        by = innings.team if noted.by_batters else _other(match, innings.team)
        return replace(ball, review=Review(by, noted.upheld))

    powerplays = tuple(notes.powerplays)
    usual = _OPENING_POWERPLAY_OVERS.get(match.format)
    if usual and not (powerplays or innings.super_over or summary.competition.reduced_overs):
        powerplays = (Powerplay("mandatory", 0, usual - 1),)
    return replace(
        innings, deliveries=tuple(map(reviewed, innings.deliveries)), powerplays=powerplays
    )


def _has_every_over(innings: Innings, line: Linescore) -> bool:
    """No label is missing up to the summary's overs. An umpire may end an over a ball early."""
    labels = {(ball.over, ball.ball) for ball in innings.deliveries if ball.is_legal}
    overs, balls = divmod(round(line.overs * 10), 10)
    wanted = [(over, ball) for over in range(overs) for ball in range(1, 6)]
    return labels.issuperset([*wanted, *((overs, ball) for ball in range(1, balls + 1))])


def _is_whole(match: Match, expected: int, lines: Sequence[Linescore]) -> bool:
    """The commentary's own count proves nothing, so the summary's balls and totals are the test."""
    by_number = {innings.number: innings for innings in match.innings}
    played = [(by_number.get(line.period), line) for line in lines if line.runs or line.overs]
    if not match.deliveries or not all(i and i.runs == line.runs for i, line in played):
        return False
    if expected:
        return len(match.deliveries) >= expected
    return bool(played) and all(i and _has_every_over(i, line) for i, line in played)
