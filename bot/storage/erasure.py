"""Finding a user in a server's stored data, and the statements that take them out of it."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path
from typing import NamedTuple

from msgspec import DecodeError, msgpack, structs

from bot.storage.channels import RECORDS, Record
from bot.storage.database import Database, Statement
from bot.storage.redaction import Redaction, Traces
from rules.storage.blobs import plain_data, rewritten
from rules.storage.data import Data


class _Row(NamedTuple):
    serial: int
    user: int
    action: bytes
    events: bytes
    scene: bytes | None
    journal: bytes | None


_ROWS_AT_ONCE = 200
_THEIR_STEP = "(user = ?2 OR instr(action, ?3) OR instr(events, ?3) OR instr(scene, ?3))"
_THEIR_SCENES = f"SELECT DISTINCT opening FROM steps WHERE channel = ?1 AND {_THEIR_STEP}"
_THEIR_CHANNELS = f"""
    SELECT id FROM channels WHERE guild = ?1
    AND (instr(record, ?3) OR EXISTS (SELECT 1 FROM steps WHERE channel = id AND {_THEIR_STEP}))
"""


class Erasure(NamedTuple):
    """What to commit to a channel. `in_latest` is whether the user was in the scene on its card."""

    statements: list[Statement]
    record: Record
    in_latest: bool


def erasing_belongings(guild: int, user: int) -> list[Statement]:
    """Delete all that is kept for a user alone."""
    owners = {"library": "user", "drafts": "user", "stoppages": "gm"}
    return [
        Statement(f"DELETE FROM {table} WHERE guild = ? AND {owner} = ?", (guild, user))
        for table, owner in owners.items()
    ]


async def channels_with(path: Path, guild: int, user: int) -> list[int]:
    """Where a user's id is stored. This reads all of a server's history, so it has its own connection."""
    async with Database.reading(path) as database:
        rows = await database.read(tuple[int], _THEIR_CHANNELS, guild, user, msgpack.encode(user))
    return [channel for (channel,) in rows]


def erasure_from(path: Path, channel: int, record: Record, user: int, alias: int) -> Erasure:
    """Rewrite every scene of a channel that the user was in, undone steps and all. It is a worker's job."""
    return asyncio.run(_erasure(path, channel, record, user, alias))


async def _erasure(path: Path, channel: int, record: Record, user: int, alias: int) -> Erasure:
    statements, latest = [], None
    async with Database.reading(path) as database:
        for (opening,) in await database.read(tuple[int], _THEIR_SCENES, channel, user, msgpack.encode(user)):
            redaction = Redaction(await _traces(_rows(database, channel, opening), user), alias)
            async for row in _rows(database, channel, opening):
                serial, blobs = row.serial, [row.action, row.events, row.scene, row.journal]
                if (new := [_redacted(blob, redaction) for blob in blobs]) != blobs:
                    sql = "UPDATE steps SET action = ?, events = ?, scene = ?, journal = ?"
                    statements.append(
                        Statement(f"{sql} WHERE channel = ? AND serial = ?", (*new, channel, serial))
                    )
            latest = redaction if opening == record.opening else latest
    sql = "UPDATE steps SET user = ?, sheet_change = NULL WHERE channel = ? AND user = ?"
    statements.append(Statement(sql, (alias, channel, user)))
    drafts = {owner: draft for owner, draft in record.draft_scenes.items() if owner != user}
    record = structs.replace(record, draft_scenes=drafts, notice="" if latest else record.notice)
    stored = rewritten(RECORDS.encode(record), (latest or Redaction(Traces(user), alias)).of)
    return Erasure(statements, RECORDS.decode(stored), in_latest=latest is not None)


async def _rows(database: Database, channel: int, opening: int) -> AsyncIterator[_Row]:
    sql = """
        SELECT serial, user, action, events, scene, journal FROM steps
        WHERE channel = ? AND opening = ? AND serial > ? ORDER BY serial LIMIT ?
    """
    last = 0
    while rows := await database.read(_Row, sql, channel, opening, last, _ROWS_AT_ONCE):
        for row in rows:
            yield row
        last = rows[-1].serial


async def _traces(rows: AsyncIterator[_Row], user: int) -> Traces:
    traces = Traces(user)
    async for _, by, action, events, scene, _ in rows:
        traces.see([_data(action), _data(scene)])
        if by == user:
            traces.see_own_step(_data(action), _data(events))
    return traces


def _data(blob: bytes | None) -> Data:
    try:
        return blob and plain_data(blob)
    except DecodeError:
        return None


def _redacted(blob: bytes | None, redaction: Redaction) -> bytes | None:
    try:
        return blob and rewritten(blob, redaction.of)
    except DecodeError:  # Nothing can read it, but it may still hold a name.
        return b"\0"
