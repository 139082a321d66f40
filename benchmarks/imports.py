"""Time the importer on 2 MB files built to be as slow as possible: `python -m benchmarks.imports`."""

import time
from collections.abc import Iterator
from contextlib import suppress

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


def _measure(data: bytes) -> float:
    """The processor time of an import, which a worker spends and the event loop does not."""
    start = time.process_time()
    with suppress(RuleError):
        read_sheets(data)
    return time.process_time() - start


def main() -> None:
    """Print the slowest inputs."""
    results = sorted(((_measure(data), name) for name, data in _inputs()), reverse=True)
    print(f"Slowest, of {len(results)} inputs:")
    for seconds, name in results[:5]:
        print(f"  {seconds:.2f} s  {name}")


if __name__ == "__main__":
    main()
