"""The moments, as they are read from the files in `data/`."""

from collections.abc import Set
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Annotated

from msgspec import Meta, Struct, toml

from rules.core.sheet import Stat
from rules.core.sides import Side

FOE = "{foe}"


class Need(StrEnum):
    """What must be true of a chase for a moment to come up in it."""

    NARROW = "narrow"
    WIDE = "wide"
    CROWDED = "crowded"
    EMPTY = "empty"
    NIGHT = "night"
    DAY = "day"
    FIRE = "fire"
    SEWER = "sewer"
    ROOFS = "roofs"
    FOREST = "forest"
    DUNES = "dunes"
    GLACIER = "glacier"


_PLACES = frozenset({Need.SEWER, Need.ROOFS, Need.FOREST, Need.DUNES, Need.GLACIER})


class Tack(StrEnum):
    """What an approach is meant to do. It is also the key of its offer."""

    SHORTCUT = "shortcut"
    HINDER = "hinder"
    CUT_OFF = "cut-off"


class Approach(Struct, frozen=True, forbid_unknown_fields=True):
    """One way to meet a moment, with the best of `skills`. `won` and `lost` may have a place for the foe."""

    skills: Annotated[tuple[Stat, ...], Meta(min_length=1)]
    won: str
    lost: str
    label: str = ""
    hard: bool = False


class Moment(Struct, frozen=True, forbid_unknown_fields=True):
    """Something in the street, for a `party` on one side. `quarry` is what a fleeing NPC makes of it."""

    key: str
    party: Side
    text: str
    shortcut: Approach
    hinder: Approach
    cut_off: Approach | None = None
    quarry: Approach | None = None
    needs: frozenset[Need] = frozenset()

    @property
    def approaches(self) -> dict[Tack, Approach]:
        """Those that it has."""
        each = zip(Tack, (self.shortcut, self.hinder, self.cut_off), strict=True)
        return {tack: approach for tack, approach in each if approach}

    def suits(self, party: Side, conditions: Set[Need]) -> bool:
        """Whether it can come up. Away from the streets, a place has only moments of its own."""
        in_place = _PLACES.isdisjoint(conditions) or not _PLACES.isdisjoint(self.needs)
        return self.party is party and self.needs <= conditions and in_place


class _File(Struct, forbid_unknown_fields=True):
    moments: tuple[Moment, ...]


@cache
def moments() -> dict[str, Moment]:
    """Every moment, by its key."""
    folder = sorted((files(__package__) / "data").iterdir(), key=lambda file: file.name)
    return {m.key: m for file in folder for m in toml.decode(file.read_text("utf-8"), type=_File).moments}
