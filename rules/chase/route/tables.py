"""The rooftop tables: heights, alleys, crossings and paces."""

from enum import StrEnum
from typing import NamedTuple, TypeVar

from rules.core.sheet import Stat

T = TypeVar("T")

STOREY = 10


class District(StrEnum):
    """The quarters of a city, poorest first."""

    DERELICT = "derelict"
    LOWER = "lower"
    MIDDLE = "middle"
    UPPER = "upper"
    ROYALTY = "royalty"


class Wealth(NamedTuple):
    """What a district does to the rolls for its roofs."""

    modifier: int
    alley_die: int
    bridge_down_percent: int
    open_lots: tuple[str, ...]


WEALTH = {
    District.DERELICT: Wealth(-2, 3, 30, ("a burnt-out ruin", "a rotting dock", "a rubbish heap")),
    District.LOWER: Wealth(0, 4, 20, ("a fish dock", "a rag market", "a tanner's yard")),
    District.MIDDLE: Wealth(2, 6, 10, ("a market square", "a small park", "a ferry landing")),
    District.UPPER: Wealth(10, 8, 0, ("a walled garden", "a fountain court")),
    District.ROYALTY: Wealth(15, 10, 0, ("a parade ground", "a deer park")),
}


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
STOREYS = {1: 0, 4: 1, 9: 2, 13: 3, 16: 4, 19: 5, 20: 6}
_HUMBLE: dict[int, Span | None] = {1: Span.DANGEROUS, 4: Span.MAKESHIFT, 8: Span.CLOTHESLINE, 16: None}
LEVEL_CROSSINGS = {**_HUMBLE, 19: Span.CHEAP_BRIDGE, 21: Span.MODERATE_BRIDGE, 23: Span.EXPENSIVE_BRIDGE}
UNEVEN_CROSSINGS = {**_HUMBLE, 19: Span.STAIRS}


def look_up(table: dict[int, T], total: int) -> T:
    """The row of a table that a modified d20 lands in."""
    return table[max((start for start in table if start <= total), default=min(table))]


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
