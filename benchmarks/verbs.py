"""The command line."""

import asyncio
import os
import re
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from benchmarks import scenes
from benchmarks.figures import Figure, ms
from tests.wire.program import CHECKOUT


async def light_verbs() -> AsyncIterator[Figure]:
    """The verbs that need no Discord, run with Python listing what they import."""
    with TemporaryDirectory() as folder:
        sheet = Path(folder, "creature.txt")
        await asyncio.to_thread(sheet.write_bytes, scenes.stat_blocks(1).data)
        for arguments in (["--help"], ["sheet", str(sheet), "--json"]):
            began = monotonic()
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-X", "importtime", "-m", "bot.cli", *arguments),
                cwd=CHECKOUT,
                stdout=asyncio.subprocess.DEVNULL,
                stderr=asyncio.subprocess.PIPE,
            )
            _, imports = await process.communicate()
            assert process.returncode == os.EX_OK, imports.decode()[-500:]
            heavy = bool(re.search(rb"\| +discord$", imports, re.MULTILINE))
            measured = f"{'imports it' if heavy else 'does not'}; {ms(monotonic() - began)} in all"
            yield Figure(f"`hue-and-cry {arguments[0]}`", "does not import Discord", measured, not heavy)
