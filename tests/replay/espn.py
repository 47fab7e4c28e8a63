"""Writes any Match as ESPN would serve it, in the shapes of the recordings."""

import html
from datetime import date
from itertools import groupby
from zlib import crc32

from linkd.cricket.figures import as_overs

LEAGUE = "7001"
_CLASSES = {"Test": "Test", "ODI": "ODI", "T20": "T20", "Hundred": "T20"}
_TYPES = {"lbw": "leg before wicket", "caught and bowled": "caught"}
_TYPES["retired hurt"] = "retired not out (hurt)"

NOTE_ITEM = {
    "id": "999999999999999",
    "period": 1,
    "shortText": "",
    "text": "Welcome back. The covers are off.",
    "playType": {"id": "2"},
    "scoreValue": 0,
    "batsman": {"athlete": {}},
    "bowler": {"athlete": {}},
    "over": {"number": 1, "ball": 1, "actual": 0.1},
}


def league(match):
    return "19601" if match.format == "Hundred" else LEAGUE


def _team(match, name):
    suffix = " Women" if match.gender == "female" else ""
    return {"id": str(crc32(name.encode())), "displayName": name + suffix}


def _athlete(match, name):
    full = next((player.full_name for player in match.players if player.name == name), "")
    return {"id": str(crc32(name.encode())), "displayName": full or name}


def _description(match):
    first, last = date.fromisoformat(match.dates[0]), date.fromisoformat(match.dates[-1])
    days = f"{first:%b} {first.day}"
    if last != first:
        days += f" {first.year}" * (first.year != last.year) + "-"
        days += f"{last:%b} " * (first.month != last.month) + str(last.day)
    return f"1st Match, {match.event} at {match.city}, {days} {last.year}"


def _class(match):
    kind = _CLASSES[match.format]
    return {"eventType": kind, "generalClassCard": "Women " * (match.gender == "female") + kind}


def _overs(match, balls):
    legal = [ball for ball in balls if ball.is_legal]
    bowled = legal[-1].over * match.balls_per_over + legal[-1].ball if legal else 0
    return float(as_overs(bowled, match.balls_per_over))


def _outcome(ball):
    """ESPN's play type and its words. A no-ball that yields runs is typed by the runs."""
    if ball.wides:
        return "6", f"{ball.wides} wide"
    if ball.is_four or ball.is_six:
        return ("3", "FOUR") if ball.is_four else ("4", "SIX")
    if ball.byes or ball.legbyes:
        return ("7", f"{ball.byes} bye") if ball.byes else ("8", f"{ball.legbyes} leg bye")
    if ball.runs:
        return "1", f"{ball.runs} run" + ", OUT" * bool(ball.wickets)
    if ball.noballs:
        return "5", f"{ball.noballs} no ball"
    return ("9", "OUT") if ball.wickets else ("2", "no run")


def items(match):
    """One for each ball. Words that begin "A to B, outcome, " are split as ESPN splits them."""
    found = []
    for innings in match.innings:
        total = innings.penalty_before
        for _, over in groupby(innings.deliveries, key=lambda ball: ball.over):
            for position, ball in enumerate(over, 1):
                total += ball.total
                found.append(_item(match, innings, ball, position, total))
    return found


def _item(match, innings, ball, position, total):
    play, outcome = _outcome(ball)
    short, words = f"{ball.bowler} to {ball.batter}, {outcome}", ball.text
    parts = words.split(", ", 2)
    if len(parts) == 3 and " to " in parts[0]:
        short, words = ", ".join(parts[:2]), parts[2]
    dismissal = {"dismissal": False, "batsman": {"athlete": _athlete(match, ball.batter)}}
    for wicket in ball.wickets[:1]:
        catcher = (
            ball.bowler if wicket.kind == "caught and bowled" else "".join(wicket.fielders[:1])
        )
        named = catcher and wicket.kind != "run out"
        dismissal = {
            "dismissal": True,
            "type": _TYPES.get(wicket.kind, wicket.kind),
            "batsman": {"athlete": _athlete(match, wicket.player)},
            "fielder": {"athlete": _athlete(match, catcher) if named else {}},
        }
    return {
        "id": f"{innings.number}{ball.over * 1000 + position * 10}",
        "period": innings.number,
        "team": _team(match, innings.team),
        "shortText": short,
        "text": html.escape(words),
        "playType": {"id": play},
        "scoreValue": ball.total,
        "batsman": {"athlete": _athlete(match, ball.batter), "runs": ball.runs},
        "otherBatsman": {"athlete": _athlete(match, ball.non_striker)},
        "bowler": {"athlete": _athlete(match, ball.bowler)},
        "innings": {
            "runs": total,
            "target": innings.target or 0,
            "day": ball.day or 1,
            "session": ball.session or 1,
        },
        "over": {
            "number": ball.over + 1,
            "ball": position,
            "actual": float(ball.label),
            "limit": innings.target_overs or match.overs or 0,
            "wide": ball.wides,
            "noBall": ball.noballs,
            "byes": ball.byes,
            "legByes": ball.legbyes,
        },
        "dismissal": dismissal,
    }


def summary(match):
    competitors = [
        {
            "team": _team(match, team),
            "winner": str(team == match.winner).lower(),
            "linescores": [
                {
                    "period": innings.number,
                    "isBatting": innings.team == team,
                    "runs": innings.runs * (innings.team == team),
                    "overs": _overs(match, innings.deliveries),
                    "description": "declared" if innings.declared else "",
                }
                for innings in match.innings
            ],
        }
        for team in match.teams
    ]
    state = "post" if match.finished else "in" if match.innings else "pre"
    return {
        "header": {
            "id": match.id,
            "description": _description(match),
            "leagues": [{"id": league(match)}],
            "competitions": [
                {
                    "date": f"{match.dates[0]}T10:00Z",
                    "class": _class(match),
                    "competitors": competitors,
                    "status": {"type": {"state": state}, "summary": html.escape(match.result)},
                    "commentaryCount": len(match.deliveries),
                }
            ],
        },
        "rosters": [
            {
                "team": _team(match, team),
                "roster": [_member(match, p) for p in match.players if p.team == team],
            }
            for team in match.teams
        ],
        "notes": [{"type": "matchnote", "text": text} for text in _notes(match)],
        "gameInfo": {"venue": {"fullName": match.venue, "address": {"city": match.city}}},
    }


def _member(match, player):
    linescores = []
    for innings in match.innings:
        for wicket in (wicket for ball in innings.deliveries for wicket in ball.wickets):
            if wicket.player == player.name:
                details = {"fielders": [{"athlete": _athlete(match, f)} for f in wicket.fielders]}
                statistics = {"batting": {"outDetails": details}}
                linescores.append({"period": innings.number, "statistics": statistics})
    athlete = _athlete(match, player.name) | {"battingName": player.name}
    return {"athlete": athlete, "captain": player.captain, "linescores": linescores}


def _notes(match):
    for innings in match.innings:
        yield f"{innings.team} innings"
        for p in innings.powerplays:
            kind = {"batting": "Batting side", "fielding": "Bowling side"}.get(p.kind, "Mandatory")
            yield f"Powerplay 1: Overs {p.first_over}.1 - {p.last_over + 1}.0 ({kind} - 40 runs)"
        for ball in innings.deliveries:
            if review := ball.review:
                side = "Batting" if review.by == innings.team else "Bowling"
                decision = "Upheld" if review.upheld else "Struck down"
                yield f"Over {ball.label}: Review by {review.by} ({side}), Wicket ({decision})"


def listed(match):
    """The match as one league of a day list."""
    competitors = [
        _team(match, team)
        | {"score": " & ".join(f"{i.runs}/{i.wickets}" for i in match.innings if i.team == team)}
        for team in match.teams
    ]
    event = {
        "id": match.id,
        "date": f"{match.dates[0]}T10:00:00Z",
        "description": _description(match),
        "class": _class(match),
        "status": "post" if match.finished else "in",
        "fullStatus": {"longSummary": match.result},
        "competitors": competitors,
    }
    return {"id": league(match), "name": match.event, "events": [event]}
