"""The SQLite file: opening it, migrating it, and committing in groups."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self, TypeAlias, TypeVar

import aiosqlite
import msgspec

from bot.settings import HostError
from bot.storage.backups import back_up_before_upgrade
from bot.storage.integrity import APPLICATION_ID, MIGRATIONS, prepare
from bot.timing.clock import now

log = logging.getLogger(__name__)

R = TypeVar("R")
Value: TypeAlias = int | float | str | bytes | None

# secure_delete overwrites what is deleted, so that a forgotten character cannot be dug out of the file.
_PRAGMAS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
_LOCK_PATIENCE = 1.0  # seconds; the user must hear of a locked database well within Discord's three


class StorageError(Exception):
    """The database could not do what was asked, and nothing has changed. The text is for the user."""


class Statement(NamedTuple):
    """One SQL statement and its parameters."""

    sql: str
    values: Sequence[Value]


class _Job(NamedTuple):
    statements: Sequence[Statement]
    done: asyncio.Future[None]


class Database:
    """One writer and one reader, so that nobody reads what has not been committed.

    The writer has a thread of its own and runs a whole transaction in one trip there. Through aiosqlite,
    each statement would be a trip, and each trip waits its turn for the GIL.
    """

    def __init__(self, writer: sqlite3.Connection, reader: aiosqlite.Connection) -> None:
        self._writer, self._reader = writer, reader
        self._thread = ThreadPoolExecutor(1, "database")
        self._waiting: list[_Job] = []
        self._flusher: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Open the file, creating or migrating it as needed."""
        writer = await asyncio.to_thread(_open_writer, path)
        return cls(writer, await aiosqlite.connect(path, timeout=_LOCK_PATIENCE))

    async def close(self) -> None:
        """Finish what is being written, and close."""
        if self._flusher:
            await self._flusher
        await self._reader.close()
        await asyncio.get_running_loop().run_in_executor(self._thread, self._writer.close)
        self._thread.shutdown(wait=False)

    async def read(self, row: type[R], sql: str, *values: Value) -> list[R]:
        """The rows of a query, checked against a tuple type."""
        try:
            rows = await self._reader.execute_fetchall(sql, values)
        except sqlite3.Error as error:
            raise StorageError(f"I could not read my database ({error}). Tell whoever hosts me.") from error
        return msgspec.convert(rows, list[row])  # type: ignore[valid-type]

    async def commit(self, statements: Sequence[Statement]) -> None:
        """Run the statements as one transaction, and return once it is on the disk.

        Whatever arrives during one disk sync shares the next.
        """
        job = _Job(statements, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        self._flusher = self._flusher or asyncio.create_task(self._flush())
        await job.done

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds what has been deleted. A backup may put that off."""
        with suppress(sqlite3.Error):
            await asyncio.get_running_loop().run_in_executor(
                self._thread, self._writer.executescript, "PRAGMA wal_checkpoint(TRUNCATE)"
            )

    async def _flush(self) -> None:
        try:
            while self._waiting:
                jobs, self._waiting = self._waiting, []
                await self._settle(jobs)
        finally:
            self._flusher = None

    async def _settle(self, jobs: list[_Job]) -> None:
        failure = await asyncio.get_running_loop().run_in_executor(self._thread, self._write, jobs)
        if failure and len(jobs) > 1 and not isinstance(failure, sqlite3.OperationalError):
            for job in jobs:  # One of them is at fault, and must not take the others with it.
                await self._settle([job])
            return
        for job in jobs:
            if job.done.cancelled():
                continue
            if failure:
                text = f"I could not save that ({failure}), so it did not happen. Try again in a moment."
                job.done.set_exception(StorageError(text))
            else:
                job.done.set_result(None)

    def _write(self, jobs: list[_Job]) -> Exception | None:
        try:
            with self._writer:
                for job in jobs:
                    for statement in job.statements:
                        self._writer.execute(*statement)
        except (sqlite3.Error, OverflowError, UnicodeError) as failure:
            return failure
        return None


def _open_writer(path: Path) -> sqlite3.Connection:
    prepare(path)
    connection = sqlite3.connect(path, timeout=_LOCK_PATIENCE, check_same_thread=False)
    try:
        [(version,)] = connection.execute("PRAGMA user_version")
        if 0 < version < len(MIGRATIONS):
            log.info("Upgrading the database. Its backup is %s", back_up_before_upgrade(path, now()))
        connection.executescript(_PRAGMAS)
        for number, migration in enumerate(MIGRATIONS[version:], start=version + 1):
            script = migration.read_text(encoding="utf-8")
            marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
            connection.executescript(f"BEGIN; {script} {marks} COMMIT;")
    except sqlite3.Error as error:
        connection.close()
        raise HostError(f"{path} cannot be set up ({error}). Try `hue-and-cry doctor`.") from error
    return connection
