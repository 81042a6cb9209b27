"""A key-value cache in one SQLite database, for data that can be computed again.

No operation raises an error: a failed read is a miss, and a failed write is dropped. A corrupt
database is deleted. SQLite does not detect altered bytes inside a value, so each row has a CRC-32.
Every call opens its own connection, so threads and processes can share it.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from zlib import crc32
lazy import json
lazy import sqlite3

from daily2048.storage.locks import hold_lock, supports_posix_locks
from daily2048.storage.paths import get_cache_directory

_LOCK_TIMEOUT_SECONDS = 2
_CREATE_TABLE = """
    CREATE TABLE IF NOT EXISTS entries (
        namespace BLOB, key BLOB, checksum INTEGER, value BLOB, PRIMARY KEY (namespace, key)
    )
"""
# A corrupt row can have any column types. The casts keep sqlite3 from decoding text.
_SELECT_ROWS = """
    SELECT CAST(key AS BLOB), CAST(checksum AS INTEGER), CAST(value AS BLOB)
    FROM entries WHERE namespace = ?
"""
# REPLACE assigns a new rowid, so rowids are in the order of the last write.
_EVICT_OLDEST = """
    DELETE FROM entries WHERE rowid IN (
        SELECT rowid FROM entries WHERE namespace = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?
    )
"""


def get_cache_path() -> Path:
    return get_cache_directory() / "cache-1.sqlite3"


class Cache:
    """The entries of one `namespace`. Beyond `max_entries`, the oldest writes are evicted."""

    def __init__(self, namespace: str, max_entries: int | None = None) -> None:
        self._namespace = _encode_key(namespace)
        self._max_entries = max_entries

    def get(self, key: str) -> bytes | None:
        """Return the value of `key`, or None if it is missing or corrupt."""
        return self._select_checksum_verified_values("AND key = ?", _encode_key(key)).get(key)

    def get_all(self) -> dict[str, bytes]:
        """Return every intact value, by key."""
        return self._select_checksum_verified_values("")

    def get_json(self, key: str) -> Any:
        """Return the value that `put_json` stored under `key`, or None."""
        value = self.get(key)
        return None if value is None else json.loads(value)

    def contains(self, key: str) -> bool:
        return self.get(key) is not None

    def put(self, key: str, value: bytes) -> None:
        self.put_many({key: value})

    def put_json(self, key: str, value: object) -> None:
        self.put(key, json.dumps(value, separators=(",", ":")).encode())

    def put_many(self, values: Mapping[str, bytes]) -> None:
        """Store `values` in one transaction."""
        encoded = ((_encode_key(key), value) for key, value in values.items())
        self._execute_write_and_evict_oldest(
            "REPLACE INTO entries (namespace, key, checksum, value) VALUES (?, ?, ?, ?)",
            [(self._namespace, key, crc32(value, crc32(key)), value) for key, value in encoded],
        )

    def delete(self, *keys: str) -> None:
        self._execute_write_and_evict_oldest(
            "DELETE FROM entries WHERE namespace = ? AND key = ?",
            [(self._namespace, _encode_key(key)) for key in keys],
        )

    def _select_checksum_verified_values(
        self, condition: str, *parameters: bytes
    ) -> dict[str, bytes]:
        return {
            key.decode(errors="surrogatepass"): value
            for key, checksum, value in self._select_rows(condition, *parameters)
            if key is not None and value is not None and checksum == crc32(value, crc32(key))
        }

    def _select_rows(self, condition: str, *parameters: bytes) -> list[Any]:
        query = f"{_SELECT_ROWS} {condition}"
        with _suppress_errors_and_delete_if_corrupt():
            if get_cache_path().exists():
                with _open_database_transaction() as database:
                    return database.execute(query, (self._namespace, *parameters)).fetchall()
        return []

    def _execute_write_and_evict_oldest(
        self, statement: str, rows: Sequence[tuple[object, ...]]
    ) -> None:
        # The second attempt writes to a new database, after the first has deleted a corrupt one.
        for _ in range(2 if rows else 0):
            with _suppress_errors_and_delete_if_corrupt():
                get_cache_directory().mkdir(parents=True, exist_ok=True)
                with _open_database_transaction() as database:
                    database.executemany(statement, rows)
                    if self._max_entries is not None:
                        database.execute(_EVICT_OLDEST, (self._namespace, self._max_entries))
                return
            if get_cache_path().exists():
                return


def _encode_key(key: str) -> bytes:
    """Keys may contain file names, and so surrogates, which SQLite's TEXT type rejects."""
    return key.encode(errors="surrogatepass")


@contextmanager
def _open_database_transaction() -> Iterator[sqlite3.Connection]:
    """Open a connection, and commit its transaction if the block raises no exception."""
    path = get_cache_path().absolute()
    with ExitStack() as stack:
        if supports_posix_locks(path.parent):
            database = sqlite3.connect(path, timeout=_LOCK_TIMEOUT_SECONDS)
        else:
            # SQLite treats ENOLCK as contention, so its own locking would time out on every call.
            stack.enter_context(hold_lock(path.with_suffix(".lock"), _LOCK_TIMEOUT_SECONDS))
            database = sqlite3.connect(f"{path.as_uri()}?nolock=1", uri=True)
        stack.enter_context(closing(database))
        stack.enter_context(database)
        database.execute("PRAGMA synchronous = OFF")
        database.execute(_CREATE_TABLE)
        yield database


@contextmanager
def _suppress_errors_and_delete_if_corrupt() -> Iterator[None]:
    """Suppress cache failures, and delete the database if its content caused the failure."""
    try:
        yield
    except OSError:
        pass
    # SQLite quotes a corrupt schema in its message, which Python may then fail to decode.
    except (sqlite3.Error, UnicodeDecodeError) as error:
        transient_codes = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
        is_transient = getattr(error, "sqlite_errorcode", 0) & 0xFF in transient_codes
        if not is_transient:
            with suppress(OSError):
                get_cache_path().unlink()
