"""The command line: what its light verbs import, and how long each verb takes."""

import asyncio
import os
import re
import sys
from collections.abc import AsyncIterator, Awaitable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from benchmarks import scenes
from benchmarks.figures import Figure, ms
from benchmarks.rig import Rig
from tests.wire.program import CHECKOUT


async def _start(
    *arguments: object, database: Path, python: tuple[str, ...] = ()
) -> asyncio.subprocess.Process:
    """Start a verb that does not talk to Discord, without the launcher, which imports discord.py."""
    return await asyncio.create_subprocess_exec(
        *(sys.executable, *python, "-m", "bot.cli", *map(str, arguments)),
        cwd=database.parent,
        env=os.environ | {"PYTHONPATH": str(CHECKOUT), "HUE_AND_CRY_DB": str(database), "DISCORD_TOKEN": ""},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )


async def _output(*arguments: object, database: Path, python: tuple[str, ...] = ()) -> str:
    process = await _start(*arguments, database=database, python=python)
    output = (await process.communicate())[0].decode()
    assert process.returncode == 0, output[-500:]
    return output


async def _seconds(work: Awaitable[object]) -> float:
    began = monotonic()
    await work
    return monotonic() - began


async def light_verbs() -> AsyncIterator[Figure]:
    """The verbs that need no Discord, run once against the clock and once listing what they import."""
    with TemporaryDirectory() as folder:
        sheet, database = Path(folder, "creature.txt"), Path(folder, "unused.db")
        await asyncio.to_thread(sheet.write_bytes, scenes.stat_blocks(1).data)
        for arguments in (["--help"], ["sheet", sheet, "--json"]):
            imports = await _output(*arguments, database=database, python=("-X", "importtime"))
            heavy = bool(re.search(r"\| +discord$", imports, re.MULTILINE))
            seconds = await _seconds(_output(*arguments, database=database))
            measured = f"{'imports it' if heavy else 'does not'}; takes {ms(seconds)}"
            yield Figure(f"`hue-and-cry {arguments[0]}`", "does not import Discord", measured, not heavy)


async def other_verbs(rig: Rig) -> dict[str, float]:
    """Seconds for each of the other verbs, on the rig's database. `run` and `practice` count until ready."""
    program, database = rig.program, rig.program.database

    async def succeed(verb: str) -> None:
        assert await program.run(verb) == 0, program.log[-500:]

    await program.stop()
    seconds = {verb: await _seconds(succeed(verb)) for verb in ("invite", "doctor")}
    for verb in ("backup", "restore"):
        seconds[verb] = await _seconds(_output(verb, "copy.db", database=database))
    seconds["run"] = await _seconds(program.start())
    practice = await _start("practice", "--no-browser", database=database)
    seconds["practice"] = await _seconds(practice.stdout.readuntil(b"http://127.0.0.1"))
    practice.terminate()
    await practice.wait()
    return seconds
