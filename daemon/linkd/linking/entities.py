"""Derived entities: the sets of balls that any report on a match might speak of."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from msgspec import Struct

from linkd.cricket.describe import ordinal, possessive
from linkd.cricket.match import Innings, Match
from linkd.cricket.sets import Balls, Scorebook, intersect, runs_of, union
from linkd.linking.squad import Squad

# Each way of making a set, with the paper's sub-class for it.
FORMS = {
    **dict.fromkeys(("batting", "batting start", "batting end", "batting part"), "BAT"),
    **dict.fromkeys(("batting so far", "batters", "top order", "match batting", "shots"), "BAT"),
    **dict.fromkeys(("bowling", "spell", "bowling start", "bowling end"), "BOWL"),
    **dict.fromkeys(("bowlers", "match bowling", "deliveries"), "BOWL"),
    "duel": "BATBOWL",
    "stand": "PARTNERSHIP",
    "stands": "PARTNERSHIP",
    **dict.fromkeys(("haul", "haul part", "match haul", "wickets", "collapse"), "WICKETS"),
    **dict.fromkeys(("dismissals", "catches", "wickets within", "hat-trick"), "WICKETS"),
    **dict.fromkeys(("fours", "fours in a row", "fours within"), "FOUR"),
    **dict.fromkeys(("sixes", "sixes in a row", "sixes within"), "SIX"),
    **dict.fromkeys(("boundaries", "boundaries in a row", "boundaries within"), "OTHERS"),
    **dict.fromkeys(("landmarks", "dots"), "OTHERS"),
    **dict.fromkeys(("over", "innings", "first overs", "last overs", "overs"), "OVERS"),
    "powerplay": "POWERPLAY",
    **dict.fromkeys(("reviews", "drops"), "REFERRAL-DROPPED"),
    "extras": "EXTRAS",
}
# Boundaries further apart than this are not told as one burst.
_BURST_BALLS = 24
_LONGEST_BURST = 5


class Entity(Struct, frozen=True, gc=False):
    """A set that can name itself. `count` is the number in that name: "first 30 balls"."""

    form: str
    label: str
    balls: Balls
    batter: str = ""
    partner: str = ""
    bowler: str = ""
    fielder: str = ""
    count: int = -1
    is_period: bool = False  # a day or session that its phrase names outright


@dataclass(frozen=True, slots=True)
class Parts:
    """One innings, cut up in the ways that entities are made from."""

    innings: Innings
    turn: str  # "second innings", or just "innings" where a side has one
    name: str  # "India's second innings"
    suffix: str  # tells a player's two innings apart: " (second innings)"
    balls: Balls
    overs: list[Balls]
    totals: list[int]  # the runs after none of the overs, after one, and so on
    batting: dict[str, Balls]
    bowling: dict[str, Balls]
    events: dict[str, Balls]  # fours, sixes, boundaries and wickets


def cut_innings(match: Match, book: Scorebook) -> list[Parts]:
    parts = []
    for number, balls in book.split(book.everything, lambda d: d.innings).items():
        innings = match.innings[number - 1]
        turn = "super over" if innings.super_over else "innings"
        if match.format == "Test":
            again = any(earlier.team == innings.team for earlier in match.innings[: number - 1])
            turn = "second innings" if again else "first innings"
        overs = book.overs(balls)
        boundaries = book.where(balls, lambda d: d.boundary)
        events = {
            "fours": book.where(boundaries, lambda d: d.is_four),
            "sixes": book.where(boundaries, lambda d: d.is_six),
            "boundaries": boundaries,
            "wickets": book.where(balls, lambda d: d.wickets and d.dismissals),
        }
        parts.append(
            Parts(
                innings,
                turn,
                f"{possessive(innings.team)} {turn}",
                "" if turn == "innings" else f" ({turn})",
                balls,
                overs,
                [0, *accumulate(sum(book.deliveries[b].total for b in over) for over in overs)],
                book.split(balls, lambda d: d.batter),
                book.split(balls, lambda d: d.bowler),
                events,
            )
        )
    return parts


def within(part: Parts, whole: Entity, place: str = "") -> Iterator[Entity]:
    """Yield the fours, sixes, boundaries and wickets of a set, where it has several."""
    members = set(whole.balls)
    place = place or f"in the {whole.label[0].lower()}{whole.label[1:]}"
    found = {
        event: tuple([ball for ball in balls if ball in members])
        for event, balls in part.events.items()
    }
    if found["boundaries"] in (found["fours"], found["sixes"]):  # they go by that name
        del found["boundaries"]
    for event, balls in found.items():
        if len(balls) > 1:
            label = f"{event.capitalize()} {place}"
            yield Entity(
                f"{event} within", label, balls, whole.batter, "", whole.bowler, count=whole.count
            )


class Deriver:
    """Lists the entities of a match."""

    def __init__(self, book: Scorebook, squad: Squad, drops: Balls) -> None:
        self._book, self._called, self._drops = book, squad.called, drops

    def entities(self, parts: list[Parts]) -> list[Entity]:
        found = list(self._across_innings(parts))
        for part in parts:
            for family in (self._batting, self._bowling, self._stands, self._team, self._phases):
                found += family(part)
        return [entity for entity in found if entity.balls]

    def _whose(self, player: str) -> str:
        return possessive(self._called(player))

    def _batting(self, part: Parts) -> Iterator[Entity]:
        for batter, balls in part.batting.items():
            whose = self._whose(batter)
            yield Entity("batting", f"{whose} {part.turn}", balls, batter)
            for event in ("fours", "sixes", "boundaries"):
                hits = intersect(balls, part.events[event])
                if len(hits) > 1:
                    yield Entity(event, f"{whose} {event}{part.suffix}", hits, batter)
                for burst in runs_of(hits, _LONGEST_BURST):
                    kinds = {self._book.deliveries[ball].runs for ball in burst}
                    if burst[-1] - burst[0] <= _BURST_BALLS and (
                        event != "boundaries" or len(kinds) > 1
                    ):
                        label = f"{whose} burst of {event}"
                        yield Entity(f"{event} in a row", label, burst, batter)
            for bowler, faced in self._book.split(balls, lambda d: d.bowler).items():
                label = f"{self._called(batter)} against {self._called(bowler)}{part.suffix}"
                if len(faced) > 1:
                    duel = Entity("duel", label, faced, batter, bowler=bowler)
                    yield duel
                    yield from within(part, duel, f"by {label.replace(' against ', ' off ')}")
            by_runs = self._book.split(balls, lambda d: (d.runs, d.extras))
            for runs, what in enumerate(("dot balls", "singles")):
                if len(quiet := by_runs.get((runs, 0), ())) > 9:
                    yield Entity("dots", f"{whose} {what}{part.suffix}", quiet, batter)
            if len(drops := intersect(balls, self._drops)) > 1:
                yield Entity("drops", f"{whose} reprieves{part.suffix}", drops, batter)
            if len(reviews := self._book.where(balls, lambda d: d.review)) > 1:
                yield Entity("reviews", f"{whose} reviews{part.suffix}", reviews, batter)

    def _bowling(self, part: Parts) -> Iterator[Entity]:
        for bowler, balls in part.bowling.items():
            whose = self._whose(bowler)
            bowling = Entity("bowling", f"{whose} bowling{part.suffix}", balls, bowler=bowler)
            yield bowling
            hits = within(part, bowling, f"off {self._called(bowler)}{part.suffix}")
            yield from (hit for hit in hits if hit.form != "wickets within")
            spells = self._book.spells(balls)
            for n, spell in enumerate(spells if len(spells) > 1 else (), 1):
                label = f"{whose} {ordinal(n)} spell{part.suffix}"
                yield Entity("spell", label, spell, bowler=bowler, count=n)
            haul = self._book.where(balls, lambda d: d.wickets and d.is_bowlers_wicket)
            for run in runs_of(haul, len(haul)):
                if run == haul:
                    yield Entity("haul", f"{whose} wickets{part.suffix}", run, bowler=bowler)
                else:
                    yield Entity("haul part", f"{len(run)} of {whose} wickets", run, bowler=bowler)
            for run in runs_of(haul, 3):
                if len(run) == 3 and balls.index(run[-1]) - balls.index(run[0]) == 2:
                    yield Entity("hat-trick", f"{whose} hat-trick", run, bowler=bowler)
            dots = self._book.where(balls, lambda d: not d.total)
            yield Entity("dots", f"{whose} dot balls{part.suffix}", dots, bowler=bowler)
            if len(strays := self._book.where(balls, lambda d: d.wides or d.noballs)) > 1:
                yield Entity("extras", f"{whose} wides and no-balls", strays, bowler=bowler)

    def _stands(self, part: Parts) -> Iterator[Entity]:
        stands = self._book.split(part.balls, lambda d: frozenset((d.batter, d.non_striker)))
        for balls in stands.values():
            first = self._book.deliveries[balls[0]]
            pair = first.batter, first.non_striker
            label = f"Stand between {' and '.join(map(self._called, pair))}{part.suffix}"
            yield Entity("stand", label, balls, *pair)
        all_stands = list(stands.values())
        for count in (2, 3, 4) if len(all_stands) > 5 else ():
            for end, chosen in (("First", all_stands[:count]), ("Last", all_stands[-count:])):
                label = f"{end} {count} stands of {part.name}"
                yield Entity("stands", label, union(chosen), count=count)

    def _team(self, part: Parts) -> Iterator[Entity]:
        where, wickets = self._book.where, part.events["wickets"]
        yield Entity("innings", part.name, part.balls)
        for event, balls in part.events.items():
            yield Entity(event, f"{event.capitalize()} in {part.name}", balls)
        for run in runs_of(wickets, len(wickets) - 1):
            first = wickets.index(run[0]) + 1
            yield Entity(
                "collapse", f"Wickets {first} to {first + len(run) - 1} of {part.name}", run
            )
        extras = where(part.balls, lambda d: d.extras)
        for form, what, balls in (
            ("extras", "Extras", extras),
            ("extras", "Wides", where(extras, lambda d: d.wides)),
            ("extras", "No-balls", where(extras, lambda d: d.noballs)),
            ("dots", "Dot balls", where(part.balls, lambda d: not d.total)),
            ("reviews", "Reviews", where(part.balls, lambda d: d.review)),
            ("drops", "Chances", intersect(part.balls, self._drops)),
            ("dismissals", "Run-outs", where(wickets, lambda d: not d.is_bowlers_wicket)),
        ):
            if len(balls) > 1:
                yield Entity(form, f"{what} in {part.name}", balls)
        for run in runs_of(intersect(part.balls, self._drops)[:8], 3):
            yield Entity("drops", f"{len(run)} chances in {part.name}", run)
        takers = self._book.split(wickets, lambda d: d.wickets[0].fielders[:1])
        for fielders, balls in takers.items():
            if fielders and len(balls) > 1:
                label = f"{self._whose(fielders[0])} dismissals in the field{part.suffix}"
                yield Entity("catches", label, balls, fielder=fielders[0])

    def _phases(self, part: Parts) -> Iterator[Entity]:
        deliveries = self._book.deliveries
        for balls in part.overs:
            first = deliveries[balls[0]]
            label = f"{ordinal(first.over + 1)} over of {part.name}"
            over = Entity("over", label, balls, bowler=first.bowler)
            yield over
            if sum(deliveries[b].boundary or bool(deliveries[b].wickets) for b in balls) > 1:
                yield from within(part, over)
        for n, play in enumerate(part.innings.powerplays, 1):
            balls = union(
                over
                for over in part.overs
                if play.first_over <= deliveries[over[0]].over <= play.last_over
            )
            kind = {"batting": "Batting", "fielding": "Bowling"}.get(play.kind, ordinal(n))
            kind = "Opening" if play.first_over == 0 else kind
            count = {"batting": 3, "fielding": 2}.get(play.kind, n)
            powerplay = Entity("powerplay", f"{kind} Powerplay of {part.name}", balls, count=count)
            yield powerplay
            yield from within(part, powerplay)

    def _across_innings(self, parts: list[Parts]) -> Iterator[Entity]:
        book = self._book
        for player in dict.fromkeys(name for p in parts for name in (*p.batting, *p.bowling)):
            whose = self._whose(player)
            if len(knocks := [p.batting[player] for p in parts if player in p.batting]) > 1:
                runs = sum(book.deliveries[ball].runs for ball in knocks[0])
                label = f"{whose} two innings"
                yield Entity("match batting", label, union(knocks), player, count=runs)
            if len(stints := [p.bowling[player] for p in parts if player in p.bowling]) > 1:
                balls = union(stints)
                yield Entity("match bowling", f"{whose} bowling in the match", balls, bowler=player)
                haul = book.where(balls, lambda d: d.wickets and d.is_bowlers_wicket)
                yield Entity("match haul", f"{whose} wickets in the match", haul, bowler=player)
        for event in ("sixes", "wickets"):
            yield Entity(
                event, f"{event.capitalize()} in the match", union(p.events[event] for p in parts)
            )
