"""A creature's name, size and type, from the lines above its numbers."""

import re
from itertools import islice
from typing import NamedTuple

from bot.importers.sheets.vocabulary import SIZE_NAMES, size_named
from rules.core.sheet import Size

_SIZES = "|".join(SIZE_NAMES)
_TYPES = (
    r"aberration|animal|beast|construct|deathless|dragon|elemental|fey|giant|humanoid|magical\s+beast|"
    r"monstrous\s+humanoid|ooze|outsider|plant|shapechanger|undead|vermin"
)
SIZE_AND_TYPE = re.compile(
    rf"\b({_SIZES})\+?(?:[- ]sized?)?[\s,]{{1,9}}((?:{_TYPES})(?![a-z])(?: ?\([^()]*\))?)", re.I
)
_LABELLED_SIZE = re.compile(rf"\bSize(?:/Type)?[: ]+({_SIZES}|[a-z])\b(?:\W+Type:? (\w+))?()", re.I)
_BARE_SIZE = re.compile(rf"(?:^|; |\b[LNC][GNE]? )({_SIZES})\b()", re.I | re.M)
_RATING = re.compile(r"CR:? ?(?:[\d½⅓¼⅙⅛]|-)")
_AFTER_NAME = re.compile(r"[:;]|\(?CR(?![A-Za-z])|,? \(?(?:fe)?male\b|\bXP \d|\bSize(?:/| and )Type\b", re.I)
_NOT_A_NAME = re.compile(
    r"(?:XP\b|Source\b|(?:always|usually|often|lawful|chaotic|neutral|(?:fe)?male)\b|"
    r"[LNC][GNE]?$|Name$|(?-i:.* [a-z]+ \d+$))",
    re.I,
)
_LINES_ABOVE = 9
_WIDEST = 400


class Heading(NamedTuple):
    """What stands above the numbers. `rest` is the part after the name, where some layouts put a few."""

    name: str
    size: Size | None
    creature_type: str
    rest: str


def read_heading(head: str, *, rated: bool) -> Heading:
    """Read a heading. In a `rated` layout, the name is followed by the challenge rating."""
    worded = (line for line in reversed(head.splitlines()) if re.search(r"\w", line))
    lines = [" ".join(line.split())[-_WIDEST:] for line in islice(worded, _LINES_ABOVE)][::-1]
    ratings = [at for at, line in enumerate(lines) if rated and _RATING.search(line)]
    if not ratings:
        return _unrated(lines)
    at = _name_line(lines, ratings[-1])
    rating = _RATING.search(text := "\n".join(lines[at:]))
    assert rating is not None
    kind = _kind(text[rating.start() :]) or _kind(text.partition(":")[2])
    return _heading(_name(lines[at]), kind, text[rating.start() :])


def _name_line(lines: list[str], rated: int) -> int:
    """The rating's line, or the one before where the name stands alone or a paragraph has wrapped."""
    before = _RATING.split(lines[rated])[0].strip(" (")
    if rated == 0:
        return 0
    wrapped = before.endswith(";") and ":" not in before and not lines[rated - 1].endswith(".")
    alone = not before or ((wrapped or before.endswith(";")) and _NOT_A_NAME.match(before))
    return rated - 1 if alone or (wrapped and ":" in lines[rated - 1]) else rated


def _unrated(lines: list[str]) -> Heading:
    near = "\n".join(lines[-4:])
    kind = _kind(near)
    above = [*lines[:-4], *near[: kind.start() if kind else None].split("\n")]
    names = (_name(line) for line in reversed(above) if not line.endswith(".") and len(line) < 120)
    name = next((name for name in names if name and not _NOT_A_NAME.match(name)), "")
    return _heading(name, kind, near[kind.end() :] if kind else "")


def _kind(text: str) -> re.Match[str] | None:
    """The last mention of a size, since a name such as "Fire Elemental, Small" can hold one too."""
    for pattern in (SIZE_AND_TYPE, _LABELLED_SIZE, _BARE_SIZE):
        if found := list(pattern.finditer(text)):
            return found[-1]
    return None


def _name(line: str) -> str:
    name = _AFTER_NAME.split(re.sub(r"^Name: ?", "", line, flags=re.I))[0].strip(' ,-=#"')
    return name.title() if name.isupper() else name


def _heading(name: str, kind: re.Match[str] | None, rest: str) -> Heading:
    return Heading(name, size_named(kind[1]) if kind else None, (kind and kind[2]) or "", rest)
