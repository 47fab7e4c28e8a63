"""Reading many match files into the store, past any that are bad."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from linkd.cricket.match import Match
from linkd.errors import BadInput
from linkd.library.store import IdTaken, Store
from linkd.sources.files import MatchFile

# Enough to spread the cost of a commit, and few enough that a crawl never waits long to write.
_BALLS_PER_COMMIT = 60_000
_FILES_PER_COMMIT = 200


@dataclass(frozen=True, slots=True)
class Outcome:
    """`fault` is empty for a file that was stored."""

    name: str
    fault: str = ""


def import_files(store: Store, files: Sequence[MatchFile]) -> Iterator[Outcome]:
    """Yield one outcome for each file, once it is safely stored or known to be bad."""
    batch: list[tuple[str, Match]] = []
    balls = 0
    for file in files:
        try:
            match = file.read()
        except BadInput as error:
            yield Outcome(file.name, str(error))
            continue
        batch.append((file.name, match))
        balls += sum(len(innings.deliveries) for innings in match.innings)
        if balls >= _BALLS_PER_COMMIT or len(batch) >= _FILES_PER_COMMIT:
            yield from _commit(store, batch)
            batch, balls = [], 0
    yield from _commit(store, batch)


def _commit(store: Store, batch: Sequence[tuple[str, Match]]) -> list[Outcome]:
    try:
        store.add(match for _, match in batch)
    except IdTaken as error:
        if len(batch) == 1:
            return [Outcome(batch[0][0], str(error))]
        return [outcome for one in batch for outcome in _commit(store, [one])]
    return [Outcome(name) for name, _ in batch]
