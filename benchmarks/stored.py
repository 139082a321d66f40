"""Start-up and idling with a hundred thousand scenes in the database, each with a timer running."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks import scenes
from benchmarks.figures import Figure, against, ms
from benchmarks.presses import SAME, taking_turns
from benchmarks.rig import Rig, real_bot

STORED = 100_000
IDLE_SECONDS = 30
UNNOTICEABLE = 0.001  # CPU seconds


def copy_scene(database: Path) -> None:
    """Copy the one channel in a database, with its history, to ids that Discord never gave."""
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("CREATE TEMP TABLE ids (id INTEGER PRIMARY KEY)")
        connection.executemany("INSERT INTO ids VALUES (?)", ((each,) for each in range(1, STORED)))
        for table, key in (("channels", "id"), ("steps", "channel")):
            names = [name for _, name, *_ in connection.execute(f"PRAGMA table_info({table})")]
            columns = ", ".join("ids.id" if name == key else f"original.{name}" for name in names)
            connection.execute(
                f"INSERT INTO {table} SELECT {columns} FROM ids CROSS JOIN {table} AS original"
            )
        assert connection.execute("SELECT count(due) FROM channels").fetchone() == (STORED,)


async def start_up(rig: Rig) -> float:
    """CPU from the start of the process until it has nothing left to do."""
    await rig.program.stop()
    await rig.program.start()
    return await rig.rest()


async def idle(rig: Rig) -> float:
    """CPU spent in a while with nobody playing."""
    await asyncio.sleep(3)  # discord.py waits 2 s for more servers before it is ready.
    async with rig.metered() as cost:
        await asyncio.sleep(IDLE_SECONDS)
    return cost.cpu


async def many_stored_scenes() -> AsyncIterator[Figure]:
    """Against an empty database."""
    async with real_bot() as full, real_bot() as empty:
        party = scenes.party_of(full.discord, 2)
        await party.gm.slash("chase start")
        await party.gm.slash("scene settings", preset="play-by-post")
        await party.players[0].click("Run")
        await full.rest()
        await full.program.stop()
        copy_scene(full.program.database)
        await full.program.start()

        costs = await taking_turns(partial(start_up, full), partial(start_up, empty))
        yield against(f"Start-up CPU with {STORED:,} stored scenes", *costs, SAME, "with none")
        ours, none = await asyncio.gather(idle(full), idle(empty))
        measured = f"{ms(ours)} against {ms(none)} in {IDLE_SECONDS} s"
        yield Figure("Idle CPU with them", "as with none", measured, ours <= none + UNNOTICEABLE)
