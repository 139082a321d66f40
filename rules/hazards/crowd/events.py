"""What happens in a crowd."""

from rules.core.events import Event, Weight
from rules.core.signals import Uproar
from rules.hazards.crowd.tables import Density, Motion


class CrowdGathered(Event, frozen=True, tag="crowd-gathered"):
    """The GM has set the crowd."""

    stated = True
    density: Density
    motion: Motion


class CrowdPanicked(Event, frozen=True, tag="crowd-panicked"):
    """A panic has begun, or begun afresh. With no cause, it was the GM's call."""

    weight = Weight.STORY
    cause: Uproar | None = None


class CrowdKeptCalm(Event, frozen=True, tag="crowd-kept-calm"):
    """The crowd had this percentage chance of panic, and did not."""

    chance: int


class PanicPassed(Event, frozen=True, tag="panic-passed"):
    """The panic is over."""


class CrowdThinned(Event, frozen=True, tag="crowd-thinned"):
    """The crowd is one level thinner, or with no density gone."""

    density: Density | None


class HeldGround(Event, frozen=True, tag="held-ground"):
    """A character has spent the round standing firm."""


class WentAlong(Event, frozen=True, tag="went-along"):
    """A character has spent the round moving with the crowd."""


class LostRound(Event, frozen=True, tag="lost-round"):
    """A moving crowd has cost a character this round's action."""


class DraggedClear(Event, frozen=True, tag="dragged-clear"):
    """A character has hauled `target` out of the crowd."""

    weight = Weight.STORY
    target: int
