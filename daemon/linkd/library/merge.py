"""Two accounts of one match, made into one without losing what either knows."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from linkd.cricket.match import Delivery, Innings, Match, Player, Review
from linkd.sources.text import name_words

# Two scorers differ on the odd ball; lists that are out of step differ on most.
_AGREEMENT_IN_STEP = 0.95


def is_same_match(one: Match, other: Match) -> bool:
    """Sources name teams differently, so one shared word on a shared day is enough."""
    words = [{word for team in m.teams for word in name_words(team)} for m in (one, other)]
    return bool(set(one.dates) & set(other.dates) and words[0] & words[1])


def has_same_bowlers(one: Match, other: Match) -> bool:
    """Tells apart the matches of one day, such as two sides' men's and women's."""
    bowlers = {ball.id: ball.bowler for ball in other.deliveries}
    agreed = [ball.bowler == bowlers[ball.id] for ball in one.deliveries if ball.id in bowlers]
    return sum(agreed) >= len(agreed) / 2


def combined(preferred: Match, other: Match) -> Match:
    """`preferred` gives the facts and comes first in all else, unless it stops short."""
    if not preferred.finished and len(other.deliveries) > len(preferred.deliveries):
        return enriched(other, preferred)
    return enriched(preferred, other)


def enriched(base: Match, other: Match) -> Match:
    """The facts and names of `base`, with whatever else `other` knows of its balls and players."""
    theirs = {innings.number: innings for innings in other.innings}
    names = defaultdict[str, Counter[str]](Counter)
    all_innings = []
    for innings in base.innings:
        twin = theirs.get(innings.number)
        pairs = _paired(innings.deliveries, twin.deliveries if twin else ())
        for ours, same in pairs:
            if same:
                names[ours.batter][same.batter] += 1
                names[ours.non_striker][same.non_striker] += 1
                names[ours.bowler][same.bowler] += 1
        all_innings.append(_enriched_innings(innings, twin, pairs, base) if twin else innings)
    return replace(
        base,
        innings=tuple(all_innings),
        players=tuple(_enriched_player(p, names[p.name], other.players) for p in base.players),
        event=base.event or other.event,
        venue=base.venue or other.venue,
        city=base.city or other.city,
        commentary_url=base.commentary_url or other.commentary_url,
    )


def with_missing_balls(partial: Match, earlier: Match) -> Match:
    """An incomplete crawl, with the balls and players that only an earlier crawl has."""
    by_number = {innings.number: innings for innings in earlier.innings}
    for innings in partial.innings:
        known = by_number.get(innings.number, innings).deliveries
        balls = {(d.over, d.ball, d.rebowl): d for d in (*known, *innings.deliveries)}
        in_order = tuple(balls[place] for place in sorted(balls))
        by_number[innings.number] = replace(innings, deliveries=in_order)
    players = {player.name: player for player in (*earlier.players, *partial.players)}
    return replace(
        partial,
        innings=tuple(by_number[number] for number in sorted(by_number)),
        players=tuple(players.values()),
    )


_Pairs = list[tuple[Delivery, Delivery | None]]


def _paired(ours: Sequence[Delivery], theirs: Sequence[Delivery]) -> _Pairs:
    """Pair by order where both have every ball, as labels differ after a miscounted over."""
    if len(ours) == len(theirs):
        agreed = sum(a.total == b.total for a, b in zip(ours, theirs, strict=True))
        if agreed >= _AGREEMENT_IN_STEP * len(ours):
            return list(zip(ours, theirs, strict=True))
    waiting = defaultdict[tuple[str, bool, int], list[Delivery]](list)
    for delivery in reversed(theirs):
        waiting[delivery.label, delivery.is_legal, delivery.total].append(delivery)
    return [
        (d, same.pop() if (same := waiting[d.label, d.is_legal, d.total]) else None) for d in ours
    ]


def _enriched_innings(innings: Innings, twin: Innings, pairs: _Pairs, base: Match) -> Innings:
    fielding = base.teams[innings.team == base.teams[0]]

    def in_our_names(review: Review | None) -> Review | None:
        return review and Review(
            innings.team if review.by == twin.team else fielding, review.upheld
        )

    deliveries = tuple(
        replace(
            ours,
            text=ours.text or same.text,
            day=ours.day or same.day,
            session=ours.session or same.session,
            review=ours.review or in_our_names(same.review),
        )
        if same
        else ours
        for ours, same in pairs
    )
    return replace(innings, deliveries=deliveries, powerplays=innings.powerplays or twin.powerplays)


def _enriched_player(player: Player, seen_as: Counter[str], others: Sequence[Player]) -> Player:
    """A player is whoever has the same name, or else whoever played the same balls."""
    by_name = {other.name: other for other in others}
    twin = by_name.get(player.name) or by_name.get(
        max(seen_as, key=seen_as.__getitem__, default="")
    )
    if not twin:
        return player
    return replace(
        player, full_name=player.full_name or twin.full_name, captain=player.captain or twin.captain
    )
