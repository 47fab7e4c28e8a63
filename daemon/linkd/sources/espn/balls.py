"""The commentary items of one innings, as deliveries."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from linkd.cricket.match import Delivery, Wicket
from linkd.sources.espn.replies import Athlete, Item, OutDetails, Summary
from linkd.sources.text import from_html

_MOST_TEXT_LENGTH = 20_000
_PENALTY_RUNS = 5
_RUN, _FOUR, _SIX, _NO_BALL = "1", "3", "4", "5"
_KINDS = {
    "c": "caught",
    "st": "stumped",
    "leg before wicket": "lbw",
    "obstructing the fielder": "obstructing the field",
}


class Names:
    """The summary's players. Each has the scorecard's name ("KL Rahul"), made unique."""

    def __init__(self, summary: Summary) -> None:
        self._by_id: dict[str, str] = {}
        self._taken = Counter[str]()
        self._outs = {}
        for member in (member for roster in summary.rosters for member in roster.roster):
            name = self.of(member.athlete)
            for innings in member.linescores:
                self._outs[innings.period, name] = innings.statistics.batting.out_details

    def of(self, athlete: Athlete) -> str:
        key = str(athlete.id or athlete.display_name)
        if not self._by_id.get(key):
            name = from_html(athlete.batting_name) or from_html(athlete.display_name)
            self._taken[name] += 1
            twins = self._taken[name]
            self._by_id[key] = f"{name} ({twins})" if name and twins > 1 else name
        return self._by_id[key]

    def how_out(self, innings: int, batter: str) -> OutDetails:
        return self._outs.get((innings, batter), OutDetails())


def deliveries(items: Sequence[Item], names: Names) -> Iterator[Delivery]:
    """`items` are in order of play, without repeats."""
    bowled = Counter[tuple[int, int]]()
    total: int | None = 0
    for item in items:
        over = item.over.number - 1
        ball = max(round((item.over.actual - over) * 10), 1)
        delivery = _delivery(item, names, over, ball, bowled[over, ball])
        bowled[over, ball] += 1
        # Penalty runs show only as a jump in the total.
        if total is not None and item.innings.runs == total + delivery.total + _PENALTY_RUNS:
            delivery = replace(delivery, penalty=delivery.penalty + _PENALTY_RUNS)
        total = item.innings.runs
        yield delivery


def in_sets(balls: Sequence[Delivery], per_set: int) -> Iterator[Delivery]:
    """Number the balls as Cricsheet does in The Hundred, however ESPN has grouped them."""
    legal = rebowl = 0
    for delivery in balls:
        yield replace(delivery, over=legal // per_set, ball=legal % per_set + 1, rebowl=rebowl)
        legal, rebowl = (legal + 1, 0) if delivery.is_legal else (legal, rebowl + 1)


def _delivery(item: Item, names: Names, over: int, ball: int, rebowl: int) -> Delivery:
    play, extras = str(item.play_type.id), item.over
    outcome = item.short_text.partition(",")[2]
    is_no_ball = extras.no_ball or play == _NO_BALL or "no ball" in outcome
    # What is left is the batter's runs, and the penalty for a no-ball.
    left = max(item.score_value - extras.wide - extras.byes - extras.leg_byes, 0)
    if item.batsman.runs is not None:
        runs = min(item.batsman.runs, left)
    elif is_no_ball:
        runs = max(left - (1 if play in (_RUN, _FOUR, _SIX) else max(extras.no_ball, 1)), 0)
    else:
        runs = left
    words = from_html(item.text[:_MOST_TEXT_LENGTH])
    return Delivery(
        item.period,
        over,
        ball,
        rebowl,
        batter=names.of(item.batsman.athlete),
        bowler=names.of(item.bowler.athlete),
        non_striker=names.of(item.other_batsman.athlete),
        runs=runs,
        boundary=runs in (4, 6)
        and (play in (_FOUR, _SIX) or "FOUR" in outcome or "SIX" in outcome),
        wides=extras.wide,
        noballs=left - runs if is_no_ball else 0,
        byes=extras.byes,
        legbyes=extras.leg_byes,
        penalty=0 if is_no_ball else left - runs,
        wickets=(_wicket(item, names),) if item.dismissal.dismissal else (),
        text=words and f"{from_html(item.short_text)}, {words}".removeprefix(", "),
        day=item.innings.day,
        session=item.innings.session,
    )


def _wicket(item: Item, names: Names) -> Wicket:
    dismissal = item.dismissal
    player = names.of(dismissal.batsman.athlete) or names.of(item.batsman.athlete)
    card = names.how_out(item.period, player)
    kind = from_html(dismissal.type or card.dismissal_card).lower() or "out"
    kind = _KINDS.get(kind, kind)
    # Only the summary names the fielders of a run-out.
    roles = card.fielders or (dismissal.fielder,)
    fielders = tuple(name for role in roles if (name := names.of(role.athlete)))
    by_bowler = fielders == (names.of(item.bowler.athlete),) or "c & b" in from_html(dismissal.text)
    if kind == "caught" and by_bowler:
        kind = "caught and bowled"
    elif kind.startswith("retired") and kind not in ("retired out", "retired not out"):
        kind = "retired hurt"
    fielded = kind in ("caught", "stumped", "run out")
    return Wicket(player, kind, fielders if fielded else ())
