"""How fast a team pulls a load. Weights are in pounds."""

import re
from enum import StrEnum
from math import ceil
from typing import NamedTuple

from rules.core.errors import RuleError
from rules.core.position import Beast
from rules.core.sheet import Sheet, Size, Stat, Trait

DRAG_DIVISOR = 5


class Vehicle(StrEnum):
    """The vehicles of the equipment list."""

    CART = "cart"
    WAGON = "wagon"
    CARRIAGE = "carriage"
    SLED = "sled"


class Build(NamedTuple):
    """What a vehicle weighs empty, and how many animals it is built for."""

    weight: int
    team: int


BUILDS = {
    Vehicle.CART: Build(200, 1),
    Vehicle.WAGON: Build(400, 2),
    Vehicle.CARRIAGE: Build(600, 2),
    Vehicle.SLED: Build(300, 2),
}

PRINTED_LIMITS = {
    "light horse": 450,
    "heavy horse": 600,
    "light warhorse": 690,
    "heavy warhorse": 900,
    "mule": 690,
    "pony": 225,
    "warpony": 300,
    "donkey": 150,
}
"""Heavy loads. Those of the two ordinary horses are less than their Strength would give."""

_LIMITS_FROM_TEN = (100, 115, 130, 150, 175, 200, 230, 260, 300, 350)
_BIPED = dict(zip(Size, (1 / 8, 1 / 4, 1 / 2, 3 / 4, 1, 2, 4, 8, 16), strict=True))
_QUADRUPED = dict(zip(Size, (1 / 4, 1 / 2, 3 / 4, 1, 1.5, 3, 6, 12, 24), strict=True))


class Burden(StrEnum):
    """How a load sits with an animal."""

    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"
    TOO_HEAVY = "too heavy"


def burden_of(beast: Beast, pounds: float) -> Burden:
    """The class of a load. Light and medium end at one and two thirds of the limit."""
    for thirds, burden in enumerate((Burden.LIGHT, Burden.MEDIUM, Burden.HEAVY), 1):
        if beast.limit is None or pounds <= beast.limit * thirds // 3:
            return burden
    return Burden.TOO_HEAVY


def speed_under(beast: Beast, burden: Burden) -> int:
    """Full speed; or two thirds of it, rounded up to 5 ft; or none."""
    if burden is Burden.TOO_HEAVY:
        return 0
    return beast.speed if burden is Burden.LIGHT else 5 * ceil(beast.speed * 2 / 15)


def beast_of(sheet: Sheet) -> Beast:
    """A creature as something to ride or to harness, or a refusal."""
    if not sheet.speed:
        raise RuleError(
            f"I know no speed for “{sheet.name}”. Pick an animal from the list as you type, or give speed."
        )
    return Beast(sheet.name.lower(), sheet.speed, _limit(sheet), sheet.size or Size.LARGE, sheet.fly or 0)


def _limit(sheet: Sheet) -> int | None:
    words = set(re.findall(r"\w+", sheet.name.casefold()))  # the books print "Horse, Light"
    if printed := next((limit for name, limit in PRINTED_LIMITS.items() if set(name.split()) == words), None):
        return printed
    if not (strength := sheet.abilities.get(Stat.STRENGTH)):
        return None
    tens, units = divmod(strength - 10, 10)
    medium_biped = 10 * strength if tens < 0 else _LIMITS_FROM_TEN[units] * 4**tens
    return int(medium_biped * (_QUADRUPED if Trait.QUADRUPED in sheet.traits else _BIPED)[sheet.bulk])


def share(vehicle: Vehicle, cargo: int, team: int) -> float:
    """What each animal counts as carrying, when a team drags a vehicle and its cargo."""
    return (BUILDS[vehicle].weight + cargo) / DRAG_DIVISOR / team
