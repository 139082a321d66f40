"""The arithmetic of 5e, for exports that store a character's parts and no totals."""

from enum import Enum
from math import ceil
from typing import NamedTuple

UNARMOURED = 10
MEDIUM_ARMOUR_DEX = 2


class Weight(Enum):
    """The kinds of armour."""

    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"


class Armour(NamedTuple):
    """A suit that is worn. `most_dex` is how much of a Dexterity bonus it lets through, if not the usual."""

    weight: Weight
    base: int
    most_dex: int | None = None

    def armour_class(self, dexterity: int) -> int:
        """The armour class that it gives to a wearer with this modifier."""
        if self.weight is Weight.HEAVY:
            return self.base
        usual = MEDIUM_ARMOUR_DEX if self.weight is Weight.MEDIUM else dexterity
        return self.base + min(dexterity, usual if self.most_dex is None else self.most_dex)


def share(proficiency: int, times: float, *, round_up: bool = False) -> int:
    """What half proficiency, proficiency or expertise adds."""
    return ceil(proficiency * times) if round_up else int(proficiency * times)
