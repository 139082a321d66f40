"""What happens in a sewer."""

from rules.events import Event, Weight
from rules.hazards.sewer.tables import Depth


class SewerReached(Event, frozen=True):
    """The GM has said what this stretch of sewer is like."""

    stated = True
    depth: Depth
    slime: bool
    stench: bool


class Waded(Event, frozen=True):
    """A character has covered some ground."""

    feet: int


class Retched(Event, frozen=True):
    """The stench has cost a character Strength."""

    points: int


class BeganDrowning(Event, frozen=True):
    """A character's breath has given out."""

    weight = Weight.STORY


class HauledUp(Event, frozen=True):
    """A character has got `target`'s head above water."""

    weight = Weight.STORY
    target: int


class StruckAtMurk(Event, frozen=True):
    """The miss chance of an attack on something under water."""

    missed: bool
