"""Which stored match a report is about."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from msgspec import Struct

from linkd.library.claims import Reading
from linkd.library.evidence import names_team, support
from linkd.library.store import Listing, Store

_WEIGHED = 8  # matches
_MOST_CANDIDATES = 5
_LONGEST_MATCH = timedelta(7)
# Of support: to be offered, to be chosen, and to be clear of the next match.
_PLAUSIBLE, _SURE, _CLEAR = 0, 10, 5


class Identity(Struct, frozen=True):
    """Without a `match`, `message` says why, and the reader may pick one of `candidates`.

    `report` is false for a text that is no cricket report, and `failed` true if a source failed.
    """

    match: str | None = None
    candidates: tuple[Listing, ...] = ()
    report: bool = True
    message: str = ""
    failed: bool = False


@dataclass(frozen=True, slots=True)
class Weighed:
    listing: Listing
    support: float


def weigh(store: Store, reading: Reading, published: date | None) -> list[Weighed]:
    """The matches that share the report's figures, or its teams and its date; likeliest first."""
    cards = store.sharing(reading.clues(), _WEIGHED)
    if published:
        first, last = published - _LONGEST_MATCH, published + timedelta(1)
        cards += store.begun_between(first.isoformat(), last.isoformat())
    weighed = {
        listing.id: Weighed(listing, support(reading, card, published))
        for listing, card in cards
        if any(names_team(reading, team) for team in card.teams)
    }
    return sorted(weighed.values(), key=lambda w: (-w.support, -w.listing.described, w.listing.id))


def decide(weighed: list[Weighed], others: Iterable[Listing] = ()) -> Identity:
    """`others` are matches that might be meant, but could not be weighed."""
    plausible = {w.listing.id: w.listing for w in weighed if w.support > _PLAUSIBLE}
    candidates = tuple(({listing.id: listing for listing in others} | plausible).values())
    if weighed and weighed[0].support >= _SURE:
        best = weighed[0]
        rivals = (w for w in weighed if not _is_copy(w.listing, best.listing))
        if all(best.support - rival.support >= _CLEAR for rival in rivals):
            return Identity(best.listing.id, tuple(plausible.values())[:_MOST_CANDIDATES])
    if candidates:
        message = "It is not clear which match this is. Pick one."
        return Identity(None, candidates[:_MOST_CANDIDATES], message=message)
    return Identity(message="No known match fits this report.")


def _is_copy(one: Listing, other: Listing) -> bool:
    """The same match, perhaps imported again under another name."""
    return (one.title, one.date, one.balls) == (other.title, other.date, other.balls)
