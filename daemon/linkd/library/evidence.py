"""How well a match bears out a report, in rough log-odds against a match that merely resembles it.

Two matches of a series share their teams and players, and each report recalls the other match.
So a match loses by every figure that it cannot explain, and the opening counts most.
"""

import re
from datetime import date

from linkd.library.claims import Claim, Reading
from linkd.library.scorecard import Scorecard
from linkd.sources.text import name_words

# Characters in which a report gives its own result, before it looks back or ahead.
_OPENING = 700
_LATER_WEIGHT = 0.6
_PLAYERS_OF_A_REPORT = 5
_MARGIN = re.compile(r"(\d+) (run|w)")
# Words that many sides and grounds share.
_COMMON = frozenset(
    {"and", "east", "islands", "king", "kings", "new", "north", "royal", "south", "super", "under"}
    | {"the", "united", "west", "western", "women", "northern", "southern", "central", "eastern"}
    | {"cricket", "ground", "stadium", "park", "national", "international", "club", "sports"}
)


def names_team(reading: Reading, team: str) -> bool:
    """By a word of its name, its people ("Indians") or its initials ("RCB")."""
    initials = "".join(word[0] for word in team.lower().split() if word != "of")
    forms = {
        word + ending
        for word in set(name_words(team)) - _COMMON
        for ending in ("", "n", "ns", "is")
    }
    return bool(forms & reading.names) or (len(initials) > 1 and initials in reading.names)


def support(reading: Reading, card: Scorecard, published: date | None) -> float:
    words = {name: frozenset(name_words(name)) for name in (*card.players, *card.teams)}
    best: dict[object, float] = {}
    for claim in reading.claims:
        named = {name for name, known in words.items() if not known.isdisjoint(claim.names)}
        weight = _WEIGHERS[claim.kind](claim, card, named)
        weight *= 1 if claim.at < _OPENING else _LATER_WEIGHT
        # A figure that is repeated is still one figure.
        key = claim.kind, claim.runs, frozenset(named) if claim.kind == "dismissal" else claim.other
        best[key] = max(best.get(key, weight), weight)
    players = sum(not words[name].isdisjoint(reading.names) for name in card.players)
    return (
        sum(best.values())
        - 2.5 * max(_PLAYERS_OF_A_REPORT - players, 0)
        - 6 * sum(not names_team(reading, team) for team in card.teams)
        + 2 * any(word in reading.names for word in set(name_words(card.place)) - _COMMON)
        + _timing(card, published)
    )


def _margin(claim: Claim, card: Scorecard, _named: set[str]) -> float:
    found = _MARGIN.search(card.result)
    if found and (int(found[1]), found[2] == "w") == (claim.runs, claim.other):
        return 1.5 if claim.other else 4
    # "Trail by 83 runs" is no result.
    return -3 if claim.at < _OPENING and not card.multi_day else -1


def _score(claim: Claim, card: Scorecard, named: set[str]) -> float:
    score = claim.runs, claim.other
    spells = [spell for spell in card.bowling if spell.name in named]
    if any(progress.ended_at(*score) for progress in (*card.totals, *spells)):
        return 4.5
    if any(total.fell_at(*score) for total in card.totals):
        return 2.5
    if any(spell.ended_at(*score) for spell in card.bowling):
        return 1.5
    # The report of one day has the scores at its close, which the final scorecard only passes.
    if card.multi_day and any(spell.passed(*score) for spell in spells):
        return 1
    if any(total.passed(*score) for total in card.totals):
        return 1 if card.multi_day else 0.3
    return -2


def _knock(claim: Claim, card: Scorecard, named: set[str]) -> float:
    same_runs = [knock for knock in card.batting if knock.runs == claim.runs]
    if any(knock.balls == claim.other for knock in same_runs):
        return 4.5
    # Stands and chases are put in the same way: "83 off 76".
    return 1.5 if any(knock.name in named for knock in same_runs) else -0.7


def _stand(claim: Claim, card: Scorecard, _named: set[str]) -> float:
    return 3 if any(claim.runs in total.stands() for total in card.totals) else -1.5


def _number(claim: Claim, card: Scorecard, named: set[str]) -> float:
    if any(knock.runs == claim.runs and knock.name in named for knock in card.batting):
        return 2.5
    if any(claim.runs == total.runs for total in card.totals):
        return 2
    if any(claim.runs - lead in (0, 1) for lead in card.leads()):  # a lead or a target
        return 2
    return -0.3


def _dismissal(_claim: Claim, card: Scorecard, named: set[str]) -> float:
    ended = [knock for knock in card.batting if knock.name in named and knock.bowler in named]
    if ended:
        return 2.5 if any(knock.fielder in named for knock in ended) else 1
    return -0.7 if len(named.difference(card.teams)) > 1 else 0


_WEIGHERS = {
    "margin": _margin,
    "score": _score,
    "knock": _knock,
    "stand": _stand,
    "number": _number,
    "dismissal": _dismissal,
}


def _timing(card: Scorecard, published: date | None) -> float:
    """A page's date may be that of a later edit, but never precedes the play that it reports."""
    if not published:
        return 0
    if (card.dates[0] - published).days > 1:
        return -30
    days_after = (published - card.dates[-1]).days
    # By the next day, the sides may have met again.
    return 6 if days_after <= 0 else 3 if days_after == 1 else -2
