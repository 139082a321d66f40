"""Print the table of targets with today's figures."""

import argparse
import asyncio
from collections.abc import Sequence

from benchmarks import closing, library, load, presses, stored, verbs
from benchmarks.figures import heading, row

PARTS = {
    "press": presses.against_the_floor,
    "calls": closing.calls,
    "closing": closing.closing,
    "growth": presses.as_scenes_grow,
    "load": load.under_load,
    "memory": load.memory,
    "stored": stored.many_stored_scenes,
    "autocomplete": library.autocomplete,
    "verbs": verbs.light_verbs,
}


async def report(names: Sequence[str]) -> None:
    """Measure each part, and print its rows as they come."""
    print(heading("What", "Target", "Measured", "Met"))
    for name in names:
        async for figure in PARTS[name]():
            print(row(figure.cells()), flush=True)


parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="measure only these parts")
asyncio.run(report(parser.parse_args().only))
