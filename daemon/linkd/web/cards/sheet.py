"""Every ball of a match, ready to draw."""

from collections import Counter
from typing import Any

from linkd.cricket import describe
from linkd.cricket.describe import counted, ordinal
from linkd.cricket.match import Delivery, Innings, Match
from linkd.web.cards.scoring import Scored, Scoring, scoring_of

_ALL_OUT = 10


def match_sheet(match: Match) -> dict[str, Any]:
    scoring = scoring_of(match)
    innings_sheets = []
    totals, turns = Counter[str](), Counter[str]()
    first = 0
    for innings in match.innings:
        turns[innings.team] += 1
        lead = 2 * totals[innings.team] - totals.total()
        scored = scoring.balls[first : first + len(innings.deliveries)]
        innings_sheets.append(
            {
                "name": _innings_name(match, innings, turns[innings.team]),
                "total": _total(innings),
                "balls": [_ball(scoring, innings, s, lead) for s in scored],
            }
        )
        totals[innings.team] += innings.runs
        first += len(scored)
    return {
        "id": match.id,
        "title": match.title,
        "format": match.format,
        "date": match.dates[0] if match.dates else "",
        "event": match.event,
        "result": match.result,
        "commentary_url": match.commentary_url,
        "innings": innings_sheets,
    }


def _innings_name(match: Match, innings: Innings, turn: int) -> str:
    if innings.super_over:
        return f"{innings.team}, super over"
    return f"{innings.team}, {ordinal(turn)} innings" if match.format == "Test" else innings.team


def _total(innings: Innings) -> str:
    if innings.wickets >= _ALL_OUT:
        return f"{innings.runs} all out"
    return f"{innings.runs}/{innings.wickets}{' dec' if innings.declared else ''}"


def _ball(scoring: Scoring, innings: Innings, scored: Scored, lead: int) -> dict[str, Any]:
    ball, called = scored.ball, scoring.called
    words = describe.commentary(ball)
    fields: dict[str, Any] = {
        "id": ball.id,
        "label": ball.label,
        "over": ball.over + 1,
        "players": f"{called(ball.bowler)} to {called(ball.batter)}",
        "kind": _kind(ball),
        "mark": describe.mark(ball),
        "outcome": describe.outcome(ball),
        "runs": ball.total,
        "total": scored.runs,
        "wickets": scored.wickets,
        "text": words or describe.line(ball, called),
    }
    optional = {
        "generated": not words,
        "day": ball.day,
        "situation": _situation(scoring.match, innings, lead, scored),
        "dismissals": scored.dismissals,
        "notes": _notes(scoring.match, innings, scored),
    }
    return fields | {name: value for name, value in optional.items() if value}


def _kind(ball: Delivery) -> str:
    if ball.dismissals:
        return "wicket"
    if ball.is_four or ball.is_six:
        return "four" if ball.is_four else "six"
    if ball.extras:
        return "extra"
    return "run" if ball.runs else "dot"


def _notes(match: Match, innings: Innings, scored: Scored) -> list[str]:
    notes = [scored.landmark] if scored.landmark else []
    if review := scored.ball.review:
        notes.append(
            f"Reviewed by {review.by}: decision {'overturned' if review.upheld else 'stands'}"
        )
    if _ends_innings(match, innings, scored.ball):
        is_result = innings is match.innings[-1] and match.result
        notes.append(match.result if is_result else f"End of the innings: {_total(innings)}")
    return notes


def _ends_innings(match: Match, innings: Innings, ball: Delivery) -> bool:
    return ball is innings.deliveries[-1] and (match.finished or innings is not match.innings[-1])


def _situation(match: Match, innings: Innings, lead: int, scored: Scored) -> str:
    """The chase, or in a Test the lead. `lead` is the batting side's as the innings began."""
    ball = scored.ball
    is_test = match.format == "Test"
    target = innings.target or (1 - lead if is_test and innings.number == 4 else 0)
    if not target:
        if not is_test or innings.number == 1:
            return ""
        lead += scored.runs
        return f"{'lead' if lead > 0 else 'trail'} by {abs(lead)}" if lead else "scores level"
    needed = target - scored.runs
    if needed <= 0:
        return "target reached"
    overs = 1 if innings.super_over else innings.target_overs or match.overs
    if _ends_innings(match, innings, ball):
        return f"target was {target}"
    if not overs:
        return f"need {needed} to win"
    # From the ball's label, which stays true when an umpire has miscounted an earlier over.
    bowled = ball.over * match.balls_per_over + min(
        ball.ball - (not ball.is_legal), match.balls_per_over
    )
    allowed = int(overs) * match.balls_per_over + round(overs % 1 * 10)
    return f"need {needed} from {counted(max(allowed - bowled, 0), 'ball')}"
