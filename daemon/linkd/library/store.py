"""The matches that this user has imported or fetched."""

import sqlite3
import time
import zlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal, Self, TypeVar

import orjson
from msgspec import Struct, convert, msgpack

from linkd.cricket.match import Match
from linkd.errors import BadInput
from linkd.library.database import Database
from linkd.library.home import home
from linkd.library.merge import (
    combined,
    enriched,
    has_same_bowlers,
    is_same_match,
    with_missing_balls,
)
from linkd.library.scorecard import Scorecard, clues, scorecard
from linkd.sources.text import one_line, unaccented

FILE_NAME = "matches.sqlite3"
_MATCHES_IN_MEMORY = 32
_MOST_SEARCH_WORDS = 20

_Origin = Literal["import", "crawl"]
Stored = TypeVar("Stored")


class Listing(Struct, frozen=True):
    """A match in a list. `described` counts the balls that have commentary."""

    id: str
    title: str
    date: str
    format: str
    event: str
    venue: str
    result: str
    finished: bool
    balls: int = 0
    described: int = 0


def listed_title(teams: tuple[str, str], *, womens: bool) -> str:
    return " v ".join(teams) + (" (women)" if womens else "")


@dataclass(frozen=True, slots=True)
class Crawled:
    """When a match was last fetched, in epoch seconds, and whether that was all of it."""

    at: float
    final: bool


class IdTaken(BadInput):
    """An import under the id of a different match."""


class Store:
    """Keeps what was imported and what was crawled apart, and serves them merged.

    Threads and processes may share a store.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._database = Database((folder or home()) / FILE_NAME)
        self._load = lru_cache(_MATCHES_IN_MEMORY)(self._read)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        with self._database.reading() as db:
            return int(db.execute("SELECT count(*) FROM matches").fetchone()[0])

    def __bool__(self) -> bool:
        """An empty store is still a store."""
        return True

    @property
    def path(self) -> Path:
        return self._database.path

    def close(self) -> None:
        self._database.close()

    def size(self) -> int:
        """In bytes."""
        with self._database.reading() as db:
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            return int(db.execute(query).fetchone()[0])

    def check(self) -> None:
        """Read every page and every match, and raise StoreError if any is damaged."""
        with self._database.reading() as db:
            if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise self._database.damaged()
            for (match_id,) in db.execute("SELECT DISTINCT id FROM accounts"):
                _accounts(db, match_id)

    def get(self, match_id: str) -> Match | None:
        """The same object for as long as the match is unchanged and in recent use."""
        with self._database.reading() as db:
            row = db.execute(
                "SELECT key FROM matches WHERE id = ?", (one_line(match_id),)
            ).fetchone()
            return self._load(db, match_id, row[0]) if row else None

    def listing(self, match_id: str) -> Listing | None:
        with self._database.reading() as db:
            query = "SELECT listing FROM matches WHERE id = ?"
            row = db.execute(query, (one_line(match_id),)).fetchone()
            return _unpacked(row[0], Listing) if row else None

    def search(self, query: str = "", limit: int | None = 50) -> list[Listing]:
        """Newest first. Each word must begin one of the teams, event, date, ground and so on."""
        words = [f" {word}" for word in _searchable(query).split()[:_MOST_SEARCH_WORDS]]
        wanted = " AND ".join(["1", *["instr(words, ?)"] * len(words)])
        with self._database.reading() as db:
            rows = db.execute(
                f"SELECT listing FROM matches WHERE {wanted} ORDER BY date DESC, id DESC LIMIT ?",
                (*words, -1 if limit is None else limit),
            )
            return [_unpacked(listing, Listing) for (listing,) in rows]

    def sharing(self, found: Collection[int], limit: int) -> list[tuple[Listing, Scorecard]]:
        """The matches that have the most of these clues."""
        return self._cards(
            "key IN (SELECT key FROM clues WHERE clue IN (SELECT value FROM json_each(?))"
            " GROUP BY key ORDER BY count(*) DESC LIMIT ?)",
            (orjson.dumps(list(found)).decode(), limit),
        )

    def begun_between(self, first: str, last: str) -> list[tuple[Listing, Scorecard]]:
        return self._cards("date BETWEEN ? AND ?", (first, last))

    def add(self, matches: Iterable[Match]) -> None:
        """Import all of these or none. Commentary that an earlier import brought is kept."""
        with self._database.writing() as db:
            for match in matches:
                accounts = _accounts(db, match.id)
                if accounts:
                    _check_id_is_free(match, accounts)
                earlier = accounts.get("import")
                account = combined(match, earlier) if earlier and earlier != match else match
                _save(db, accounts, "import", account, final=True)

    def add_crawled(self, match: Match, *, final: bool) -> None:
        """Store a crawl. One that is not final adds to what is stored and takes nothing away."""
        with self._database.writing() as db:
            accounts = _accounts(db, match.id)
            if earlier := accounts.get("crawl"):
                if not final and (crawled := _crawled(db, match.id)) and crawled.final:
                    return
                match = enriched(match if final else with_missing_balls(match, earlier), earlier)
            _save(db, accounts, "crawl", match, final=final)

    def crawled(self, match_id: str) -> Crawled | None:
        with self._database.reading() as db:
            return _crawled(db, match_id)

    def remove(self, match_ids: Iterable[str]) -> int:
        """Return how many of these were stored."""
        ids = [(one_line(match_id),) for match_id in match_ids]
        with self._database.writing() as db:
            removed = db.executemany("DELETE FROM matches WHERE id = ?", ids).rowcount
            db.executemany("DELETE FROM accounts WHERE id = ?", ids)
            db.execute("DELETE FROM clues WHERE key NOT IN (SELECT key FROM matches)")
            # An archive that has not changed may now have something to bring back.
            db.execute("DELETE FROM archives")
        self._database.shrink()
        return removed

    def etag(self, archive: str) -> str | None:
        """The version of a Cricsheet archive that was last imported whole."""
        with self._database.reading() as db:
            row = db.execute("SELECT etag FROM archives WHERE name = ?", (archive,)).fetchone()
            return convert(row[0], str) if row else None

    def set_etag(self, archive: str, etag: str) -> None:
        with self._database.writing() as db:
            db.execute("REPLACE INTO archives VALUES (?, ?)", (archive, etag))

    def _read(self, db: sqlite3.Connection, match_id: str, _key: int) -> Match | None:
        accounts = _accounts(db, match_id)
        return _merged(accounts) if accounts else None

    def _cards(self, where: str, values: tuple[object, ...]) -> list[tuple[Listing, Scorecard]]:
        with self._database.reading() as db:
            rows = db.execute(f"SELECT listing, scorecard FROM matches WHERE {where}", values)
            return [
                (_unpacked(listing, Listing), _unpacked(card, Scorecard)) for listing, card in rows
            ]


def _unpacked(cell: object, kind: type[Stored]) -> Stored:
    """SQLite notices no damage within a row, so a cell may be of any type."""
    return msgpack.decode(convert(cell, bytes), type=kind)


def _accounts(db: sqlite3.Connection, match_id: str) -> dict[_Origin, Match]:
    rows = db.execute("SELECT origin, body FROM accounts WHERE id = ?", (match_id,))
    checked = convert(rows.fetchall(), list[tuple[_Origin, bytes]])
    return {origin: msgpack.decode(zlib.decompress(body), type=Match) for origin, body in checked}


def _crawled(db: sqlite3.Connection, match_id: str) -> Crawled | None:
    query = "SELECT saved_at, final FROM accounts WHERE id = ? AND origin = 'crawl'"
    row = db.execute(query, (match_id,)).fetchone()
    return Crawled(*convert(row, tuple[float, bool], strict=False)) if row else None


def _check_id_is_free(match: Match, accounts: dict[_Origin, Match]) -> None:
    """A file can have any name, so two imports must agree more closely than two sources."""
    stored, earlier = _merged(accounts), accounts.get("import", match)
    if match != stored and not (is_same_match(match, stored) and has_same_bowlers(match, earlier)):
        raise IdTaken(
            f"The id {match.id} belongs to {one_line(stored.title)}, {stored.dates[0]}. "
            f"Rename the file, or first run: linkd remove {match.id}"
        )


def _merged(accounts: dict[_Origin, Match]) -> Match:
    imported, crawled = accounts.get("import"), accounts.get("crawl")
    if not (imported and crawled and is_same_match(imported, crawled)):
        return imported or accounts["crawl"]
    return combined(imported, crawled)


def _save(
    db: sqlite3.Connection,
    accounts: dict[_Origin, Match],
    origin: _Origin,
    match: Match,
    *,
    final: bool,
) -> None:
    body = zlib.compress(msgpack.encode(match), 1)
    db.execute(
        "REPLACE INTO accounts VALUES (?, ?, ?, ?, ?)", (match.id, origin, time.time(), final, body)
    )
    if accounts.get(origin) != match:
        _index(db, _merged(accounts | {origin: match}))


def _index(db: sqlite3.Connection, match: Match) -> None:
    old = db.execute("SELECT key, scorecard FROM matches WHERE id = ?", (match.id,)).fetchone()
    if old:
        stale = clues(_unpacked(old[1], Scorecard))
        db.executemany("DELETE FROM clues WHERE clue = ? AND key = ?", [(c, old[0]) for c in stale])
    listing, card = _listing(match), scorecard(match)
    found_by = (match.id, listing.title, *match.dates, match.format, match.event, match.venue)
    words = " " + _searchable(" ".join((*found_by, match.city)))
    key = db.execute(
        "REPLACE INTO matches VALUES (NULL, ?, ?, ?, ?, ?)",
        (match.id, listing.date, words, msgpack.encode(listing), msgpack.encode(card)),
    ).lastrowid
    db.executemany("INSERT INTO clues VALUES (?, ?)", [(clue, key) for clue in clues(card)])


def _listing(match: Match) -> Listing:
    texts = [ball.text for innings in match.innings for ball in innings.deliveries]
    return Listing(
        id=match.id,
        title=listed_title(match.teams, womens=match.gender == "female"),
        date=match.dates[0],
        format=match.format,
        event=match.event,
        venue=match.venue,
        result=match.result,
        finished=match.finished,
        balls=len(texts),
        described=len(texts) - texts.count(""),
    )


def _searchable(text: str) -> str:
    return unaccented(one_line(text)).casefold().translate(str.maketrans("(),", "   "))
