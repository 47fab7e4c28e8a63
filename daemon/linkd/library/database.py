"""The SQLite file under the store: its schema, its version, and its failures in plain words."""

import errno
import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec

from linkd.library.errors import StoreError

VERSION = 1
_APPLICATION_ID = 0x6C6E6B64  # "lnkd"
_BUSY_TIMEOUT_S = 30

# `accounts` is what users would lose: a match as each origin gave it, in compressed MessagePack.
# `matches` and `clues` are derived from it. A match gets a new `key` whenever it changes.
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS accounts (
    id TEXT NOT NULL, origin TEXT NOT NULL, saved_at REAL NOT NULL, final INTEGER NOT NULL,
    body BLOB NOT NULL, UNIQUE (id, origin)
);
CREATE TABLE IF NOT EXISTS matches (
    key INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, date TEXT NOT NULL,
    words TEXT NOT NULL, listing BLOB NOT NULL, scorecard BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS matches_by_date ON matches (date, id, words);
CREATE TABLE IF NOT EXISTS clues (
    clue INTEGER NOT NULL, key INTEGER NOT NULL, PRIMARY KEY (clue, key)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS archives (name TEXT PRIMARY KEY, etag TEXT NOT NULL);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""


class Database:
    """One connection reads and another writes, so that reading never waits for an import."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._read_lock, self._write_lock = threading.RLock(), threading.RLock()
        with self._explained(), ExitStack() as opened:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._writer = self._connect(opened)
            self._prepare()
            self._reader = self._connect(opened)
            self._opened = opened.pop_all()

    def close(self) -> None:
        with self._write_lock, self._read_lock:
            self._opened.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view of the store."""
        with self._read_lock, self._explained(), self._reader:
            self._reader.execute("BEGIN")
            yield self._reader

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction: all of it is stored, or none."""
        with self._write_lock, self._explained(), self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            yield self._writer

    def shrink(self) -> None:
        """Give the space of removed matches back to the disk."""
        with self._write_lock, self._explained():
            self._writer.executescript("PRAGMA incremental_vacuum; PRAGMA wal_checkpoint(TRUNCATE)")

    def damaged(self) -> StoreError:
        return StoreError(
            f"The store {self.path} is damaged, or is not linkd's. It was left as it is. "
            "Restore it from a backup, or move it away to start an empty one."
        )

    def _connect(self, opened: ExitStack) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, timeout=_BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False
        )
        opened.callback(connection.close)
        return connection

    def _prepare(self) -> None:
        """Write nothing until the file is known to be ours and of this version."""
        application, version, tables = self._writer.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if version > VERSION:
            raise StoreError(
                f"The store {self.path} is from a newer linkd (format {version}; this release "
                f"reads {VERSION}). It was left as it is. Upgrade linkd, or set LINKD_HOME to "
                "another folder."
            )
        if not tables:
            # When two processes do this at once, SQLite fails one of them instead of waiting.
            with suppress(sqlite3.OperationalError):
                self._writer.executescript(
                    "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL"
                )
            self._writer.executescript(_SCHEMA)
        elif (application, version) != (_APPLICATION_ID, VERSION):
            raise self.damaged()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (zlib.error, msgspec.DecodeError, UnicodeDecodeError) as error:
            raise self.damaged() from error
        except sqlite3.ProgrammingError:
            raise
        except (sqlite3.Error, OSError) as error:
            raise self._explanation(error) from error

    def _explanation(self, error: sqlite3.Error | OSError) -> StoreError:
        folder = self.path.parent
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        no_space = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
        if no_space or code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            return StoreError(
                f"The disk that holds {folder} is full or failing. What was already stored is "
                "safe. Free some space and try again."
            )
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return StoreError(f"Another program has locked {self.path}. Close it and try again.")
        if isinstance(error, OSError) or code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
            return StoreError(
                f"linkd cannot write to {folder}: it is read-only, or not a folder. Make it and "
                "its files writable, or set LINKD_HOME to another folder."
            )
        return self.damaged()
