"""The rooftop tables: crossings and paces."""

from enum import StrEnum
from typing import NamedTuple

from rules.core.sheet import Stat


class Span(StrEnum):
    """The eight kinds of crossing."""

    DANGEROUS = "dangerous"
    MAKESHIFT = "makeshift"
    CLOTHESLINE = "clothesline"
    LADDER = "ladder"
    STAIRS = "stairs"
    CHEAP_BRIDGE = "cheap bridge"
    MODERATE_BRIDGE = "moderate bridge"
    EXPENSIVE_BRIDGE = "expensive bridge"


BRIDGES = (Span.CHEAP_BRIDGE, Span.MODERATE_BRIDGE, Span.EXPENSIVE_BRIDGE)
LOOKALIKES = (Span.DANGEROUS, Span.MAKESHIFT)

# Each row starts at its number, and the first also takes anything lower.
_HUMBLE: dict[int, Span | None] = {1: Span.DANGEROUS, 4: Span.MAKESHIFT, 8: Span.CLOTHESLINE, 16: None}
LEVEL_CROSSINGS = {**_HUMBLE, 19: Span.CHEAP_BRIDGE, 21: Span.MODERATE_BRIDGE, 23: Span.EXPENSIVE_BRIDGE}
UNEVEN_CROSSINGS = {**_HUMBLE, 19: Span.STAIRS}


def hook_dc(width: int) -> int:
    """The Use Rope DC to set a grappling hook across an alley."""
    return 10 + 2 * (width // 10)


class Pace(StrEnum):
    """How fast a crossing is risked."""

    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


class Passage(NamedTuple):
    """A crossing's row of the pace table, from slow to fast. A DC of 0 is no check.

    Attributes:
        rates: The share of their speed that a runner keeps; for a bridge, the move actions that it takes.
    """

    dcs: tuple[int, int, int]
    rates: tuple[float, float, float]
    skills: tuple[Stat, ...]

    def at(self, pace: Pace) -> tuple[int, float]:
        """The DC and the rate at one pace."""
        column = tuple(Pace).index(pace)
        return self.dcs[column], self.rates[column]


MOVE_ACTION, STANDARD_ACTION, FULL_ROUND = 1, 1.5, 2
_CREEPING, _STRIDING, _WORKING = (0.25, 0.5, 1), (0.5, 1, 2), (FULL_ROUND, STANDARD_ACTION, MOVE_ACTION)
_AGILITY, _LOCKS = (Stat.BALANCE, Stat.CLIMB), (Stat.DISABLE_DEVICE, Stat.OPEN_LOCK)

PASSAGES = {
    Span.DANGEROUS: Passage((15, 20, 25), _CREEPING, _AGILITY),
    Span.MAKESHIFT: Passage((5, 10, 15), _CREEPING, _AGILITY),
    Span.CLOTHESLINE: Passage((15, 20, 25), _CREEPING, _AGILITY),
    Span.LADDER: Passage((5, 10, 15), _STRIDING, (Stat.CLIMB,)),
    Span.STAIRS: Passage((0, 10, 15), _STRIDING, (Stat.BALANCE,)),
    Span.CHEAP_BRIDGE: Passage((10, 15, 20), _WORKING, _LOCKS),
    Span.MODERATE_BRIDGE: Passage((15, 20, 25), _WORKING, _LOCKS),
    Span.EXPENSIVE_BRIDGE: Passage((20, 25, 30), _WORKING, _LOCKS),
}
