"""The quarters of a city, and how high their buildings stand."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")
Die: TypeAlias = Callable[[int, str], int]
"""Throws a die of so many sides, for a purpose."""

STOREY = 10
STOREYS = {1: 0, 4: 1, 9: 2, 13: 3, 16: 4, 19: 5, 20: 6}
"""Each row starts at its number, and the first also takes anything lower."""
_MOST_LOTS = 20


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


def look_up(table: dict[int, T], total: int) -> T:
    """The row of a table that a modified d20 lands in."""
    return table[max((start for start in table if start <= total), default=min(table))]


def roll_building(die: Die, district: District) -> tuple[int, str]:
    """A building's storeys, and the last open lot, if any, that came up before it."""
    wealth, lot = WEALTH[district], ""
    for nth in range(_MOST_LOTS):
        if storeys := look_up(STOREYS, die(20, "storeys" + "+" * nth) + wealth.modifier):
            return storeys, lot
        lot = wealth.open_lots[die(len(wealth.open_lots), "open lot") - 1]
    return 1, lot
