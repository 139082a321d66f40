"""What happens in a crowd."""

from rules.events import Event, Uproar, Weight
from rules.hazards.crowd.tables import Density, Motion


class CrowdGathered(Event, frozen=True):
    """The GM has set the crowd."""

    stated = True
    density: Density
    motion: Motion


class CrowdPanicked(Event, frozen=True):
    """A panic has begun, or begun afresh. With no cause, it was the GM's call."""

    weight = Weight.STORY
    cause: Uproar | None = None


class CrowdKeptCalm(Event, frozen=True):
    """The crowd had this percentage chance of panic, and did not."""

    chance: int


class PanicPassed(Event, frozen=True):
    """The panic is over."""


class CrowdThinned(Event, frozen=True):
    """The crowd is one level thinner, or with no density gone."""

    density: Density | None


class HeldGround(Event, frozen=True):
    """A character has spent the round standing firm."""


class WentAlong(Event, frozen=True):
    """A character has spent the round moving with the crowd."""


class LostRound(Event, frozen=True):
    """A moving crowd has cost a character this round's action."""


class DraggedClear(Event, frozen=True):
    """A character has hauled `target` out of the crowd."""

    weight = Weight.STORY
    target: int
