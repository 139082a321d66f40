"""Time the importer on 2 MB files built to be as slow as possible: `python -m benchmarks.imports`."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import suppress

from bot.discord_io.uploads import read_aside
from bot.importers.sheets.bounds import MAX_BYTES, MAX_CREATURES
from bot.importers.sheets.importer import read_sheets
from rules.core.errors import RuleError

FILLERS = (
    *"\n \t(|[<&-1ahH*#^ﬃ—",
    *(
        "<b>",
        "<td>a</td>",
        "<table>",
        "<table></table>",
        "<!--",
        "<sup>",
        "&amp;",
        "&a",
        "&lt;",
        "&#1",
        "[a](b)",
        "[[",
    ),
    *("](", "\n#", "a-\n", "Init +1 ", "Hit Dice: 1d8 ", "Skills Hide +1, ", "Str 1 ", "AC ", "A ", "(a)"),
    *(
        "When ",
        "Before Combat ",
        "Immune ",
        "Speed fly ",
        "Large ",
        "CR 1 ",
        "1d8 (1 hp)\t",
        "a  ",
        "a\n",
        "--- ",
    ),
)
OPENINGS = ("Init +1\n", "Hit Dice: 1d8\t1d8\nSkills: ", "Hit Dice: 1d8 (4 hp)\nSkills: ")
STRUCTURES = (
    ("<character>", "<abcdefghi/>", "</character>"),
    ("<character>", "<abcdefghi>", ""),
    (
        "<character><basics/><armor_class><total>9</total></armor_class><skills>",
        "<skill   />",
        "</skills></character>",
    ),
    ('{"a":[', "[1,2,3,45],", "1]}"),
    ('{"a":', "[", ""),
    ('{"a":', "1", "}"),
)


def _filled(filler: str, size: int) -> bytes:
    return filler.encode() * (size // len(filler.encode()))


def _inputs() -> Iterator[tuple[str, bytes]]:
    for filler in FILLERS:
        yield f"{filler!r} throughout", b"x" + _filled(filler, MAX_BYTES - 1)
        for opening in OPENINGS:
            block = opening.encode() + _filled(filler, MAX_BYTES // MAX_CREATURES - 40) + b"\n"
            yield f"blocks of {opening!r} and {filler!r}", block * MAX_CREATURES
    for start, filler, end in STRUCTURES:
        yield (
            f"{start[:12]!r} and {filler!r}",
            start.encode() + _filled(filler, MAX_BYTES - 200) + end.encode(),
        )


async def _measure(data: bytes) -> tuple[float, float]:
    """The processor time of an import, and the most of it that passed without the event loop running."""
    start = last = time.process_time()
    stall = 0.0
    reading = asyncio.ensure_future(read_aside(read_sheets, data))
    while not reading.done():
        await asyncio.sleep(0.002)
        stall, last = max(stall, time.process_time() - last), time.process_time()
    with suppress(RuleError):
        await reading
    return last - start, stall


async def main() -> None:
    """Print the slowest inputs, and those that hold up the event loop longest."""
    results = {name: await _measure(data) for name, data in _inputs()}
    for column, title in enumerate(("Slowest", "Longest pause of the event loop")):
        print(f"{title}, of {len(results)} inputs:")
        for seconds, name in sorted(((r[column], name) for name, r in results.items()), reverse=True)[:5]:
            print(f"  {seconds:.2f} s  {name}")


if __name__ == "__main__":
    asyncio.run(main())
