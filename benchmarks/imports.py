"""Time the importer on 2 MB files built to be as slow as possible: `python -m benchmarks.imports`."""

import time
from contextlib import suppress

from bot.sheets.bounds import MAX_BYTES, MAX_CREATURES
from bot.sheets.importer import read_sheets
from rules.errors import RuleError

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
    ("<character>", "<a/>", "</character>"),
    ("<character>", "<a>", ""),
    (
        "<character><basics/><armor_class><total>9</total></armor_class><skills>",
        "<skill/>",
        "</skills></character>",
    ),
    ('{"a":[', "[],", "1]}"),
    ('{"a":', "[", ""),
    ('{"a":', "1", "}"),
)


def _filled(filler: str, size: int) -> bytes:
    return filler.encode() * (size // len(filler.encode()))


def _seconds(data: bytes) -> float:
    start = time.process_time()
    with suppress(RuleError):
        read_sheets(data)
    return time.process_time() - start


def main() -> None:
    """Print the slowest inputs, with the processor time of each."""
    times = {}
    for filler in FILLERS:
        times[f"{filler!r} throughout"] = _seconds(b"x" + _filled(filler, MAX_BYTES - 1))
        for opening in OPENINGS:
            block = opening.encode() + _filled(filler, MAX_BYTES // MAX_CREATURES - 40) + b"\n"
            times[f"blocks of {opening!r} and {filler!r}"] = _seconds(block * MAX_CREATURES)
    for start, filler, end in STRUCTURES:
        data = start.encode() + _filled(filler, MAX_BYTES - 200) + end.encode()
        times[f"{start[:12]!r} and {filler!r}"] = _seconds(data)
    print(f"{len(times)} inputs. The slowest:")
    for name in sorted(times, key=times.__getitem__, reverse=True)[:10]:
        print(f"{times[name]:.2f} s  {name}")


if __name__ == "__main__":
    main()
