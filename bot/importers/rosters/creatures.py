"""Finding the creature that each guard of a roster is."""

import re
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from msgspec import structs

from rules.core.sheet import Sheet
from rules.guards.roster import Guard, Roster

_Lookup: TypeAlias = Callable[[str], Awaitable[Sheet | None]]

_NUMBERED = re.compile(r"[ #]+\d+$")


async def with_sheets(roster: Roster, known: _Lookup) -> Roster:
    """The roster, with the numbers of each guard that is one of the GM's creatures or a built-in one."""
    guards = [structs.replace(guard, sheet=await _sheet(guard, known)) for guard in roster.guards]
    return Roster(roster.shifts, tuple(guards))


async def _sheet(guard: Guard, known: _Lookup) -> Sheet | None:
    """The whole name first, then its endings: "Old guard dogs #2" leads to "guard dogs", then "dogs"."""
    name = guard.creature or guard.name
    words = _NUMBERED.sub("", name).split()
    for kind in dict.fromkeys((name, *(" ".join(words[start:]) for start in range(len(words))))):
        if sheet := await known(kind):
            return sheet
    return None
