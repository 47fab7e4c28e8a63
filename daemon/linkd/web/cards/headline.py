"""The figure that sums up a set of balls, and the line beneath it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from linkd.cricket import figures
from linkd.cricket.describe import counted
from linkd.cricket.match import Delivery
from linkd.web.cards.scoring import Scored, Scoring

_NAMES_LISTED = 4
_MOST_BALLS_COUNTED = 23  # more play than this is told in overs


class Headline(NamedTuple):
    figure: str
    detail: str


def headline(scoring: Scoring, chosen: Sequence[Scored], subclass: str | None) -> Headline:
    """What the balls have in common comes before the sub-class, which is only the likeliest."""
    balls = [scored.ball for scored in chosen]
    if all(ball.dismissals for ball in balls) or subclass == "WICKETS":
        wickets = sum(len(ball.dismissals) for ball in balls)
        return Headline(counted(wickets, "wicket"), _wicket_span(scoring, chosen))
    if all(ball.is_four or ball.is_six for ball in balls):
        return Headline(", ".join(_boundaries(balls)), _span(scoring, chosen))
    if all(ball.review for ball in balls):
        return Headline(counted(len(balls), "review"), _span(scoring, chosen))
    match subclass:
        case "BAT" | "BATBOWL":
            return _batting(scoring, balls)
        case "BOWL":
            return _bowling(scoring, balls)
        case "PARTNERSHIP":
            tally = figures.tally(balls)
            return Headline(f"{tally.runs} off {tally.balls}", _shares(scoring, balls))
        case "EXTRAS":
            extras = counted(sum(ball.extras for ball in balls), "extra")
            return Headline(extras, f"from {counted(len(balls), 'ball')}")
        case "OVERS" | "POWERPLAY":
            return _passage(scoring, balls)
    return Headline(counted(len(balls), "ball"), _joined(_boundaries(balls)))


def _batting(scoring: Scoring, balls: list[Delivery]) -> Headline:
    whole = figures.batting(balls)
    if len({ball.batter for ball in balls}) > 1:
        return Headline(f"{whole.runs} off {whole.balls}", _shares(scoring, balls))
    scores = []
    for part in _by_innings(balls):
        key = part[-1].innings, part[-1].batter
        unbeaten = key not in scoring.out and scoring.last_faced[key].ball is part[-1]
        scores.append(f"{figures.batting(part).runs}{'*' if unbeaten else ''}")
    details = _boundaries(balls)
    if len(scores) > 1:
        return Headline(" & ".join(scores), _joined([counted(whole.balls, "ball"), *details]))
    if whole.balls:
        details.append(f"strike rate {100 * whole.runs / whole.balls:.0f}")
    return Headline(f"{scores[0]} off {whole.balls}", _joined(details))


def _bowling(scoring: Scoring, balls: list[Delivery]) -> Headline:
    per_over = scoring.match.balls_per_over
    spell = figures.bowling(balls, per_over)
    details = [f"{counted(spell.wickets, 'wicket')} for {spell.runs}"]
    if scoring.match.format == "Hundred":
        return Headline(f"{spell.wickets} for {spell.runs}", f"from {counted(spell.balls, 'ball')}")
    if spell.balls:
        details.append(f"economy {spell.runs * per_over / spell.balls:.2f}")
    overs = figures.as_overs(spell.balls, per_over)
    return Headline(f"{overs}-{spell.maidens}-{spell.runs}-{spell.wickets}", _joined(details))


def _passage(scoring: Scoring, balls: list[Delivery]) -> Headline:
    tally = figures.tally(balls)
    figure = counted(tally.runs, "run")
    if tally.wickets:
        figure += f", {counted(tally.wickets, 'wicket')}"
    return Headline(figure, _joined([_length(scoring, tally.balls), *_boundaries(balls)]))


def _shares(scoring: Scoring, balls: list[Delivery]) -> str:
    made = Counter[str]()
    for ball in balls:
        made[ball.batter] += ball.runs
    shares = [f"{scoring.called(name)} {runs}" for name, runs in made.most_common(_NAMES_LISTED)]
    return _joined(shares)


def _wicket_span(scoring: Scoring, chosen: Sequence[Scored]) -> str:
    """A collapse is told in runs. A bowler's wickets are not, if others fell among them."""
    first, last = chosen[0], chosen[-1]
    taken_since = sum(len(scored.ball.dismissals) for scored in chosen[1:])
    if first.ball.innings != last.ball.innings or last.wickets - first.wickets != taken_since:
        return _span(scoring, chosen)
    length = _length(scoring, _balls_spanned(scoring, chosen))
    return f"for {counted(last.runs - first.runs, 'run')} in {length}"


def _span(scoring: Scoring, chosen: Sequence[Scored]) -> str:
    """When the balls came. "6 wickets in 39 overs" would read as the bowler's own overs."""
    innings = {scored.ball.innings for scored in chosen}
    if len(innings) > 1:
        return f"across {len(innings)} innings"
    if (balls := _balls_spanned(scoring, chosen)) <= _MOST_BALLS_COUNTED:
        return f"in {counted(balls, 'ball')}"
    return f"between overs {chosen[0].ball.over + 1} and {chosen[-1].ball.over + 1}"


def _balls_spanned(scoring: Scoring, chosen: Sequence[Scored]) -> int:
    between = scoring.balls[chosen[0].position : chosen[-1].position + 1]
    return max(sum(scored.ball.is_legal for scored in between), len(chosen))


def _length(scoring: Scoring, balls: int) -> str:
    per_over = scoring.match.balls_per_over
    if balls <= _MOST_BALLS_COUNTED or scoring.match.format == "Hundred":
        return counted(balls, "ball")
    return f"{figures.as_overs(balls, per_over)} overs"


def _boundaries(balls: list[Delivery]) -> list[str]:
    hits = [ball.runs for ball in balls if ball.boundary]
    counts = ((hits.count(4), "four", "fours"), (hits.count(6), "six", "sixes"))
    return [counted(*count) for count in counts if count[0]]


def _by_innings(balls: list[Delivery]) -> list[list[Delivery]]:
    return [list(part) for _, part in groupby(balls, lambda ball: ball.innings)]


def _joined(parts: Iterable[str]) -> str:
    return ", ".join(parts)
