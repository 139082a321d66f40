"""What happens to riders and to carts. A cart is named as its card names it."""

from enum import StrEnum

from rules.core.events import Event, Weight


class Ahead(StrEnum):
    """What a runaway cart can come to."""

    CROSSROADS = "crossroads"
    OBSTACLE = "obstacle"


class Veer(StrEnum):
    """What its team does there."""

    LEFT = "turns left"
    STRAIGHT = "goes straight on"
    RIGHT = "turns right"
    STOPS = "stops short"
    SWERVES = "swerves round"


class Handling(StrEnum):
    """What someone can do with the reins."""

    DROVE = "drove on"
    REINED_IN = "reined in"
    TOOK_REINS = "took the reins"


class Handled(Event, frozen=True, tag="handled"):
    """Someone has spent their action on the reins."""

    how: Handling


class RanAway(Event, frozen=True, tag="ran-away"):
    """A cart has begun to go on with nobody driving."""

    weight = Weight.STORY
    cart: str


class RunawayMet(Event, frozen=True, tag="runaway-met"):
    """A runaway cart has come to something."""

    weight = Weight.STORY
    cart: str
    ahead: Ahead
    veer: Veer


class Boarded(Event, frozen=True, tag="boarded"):
    """Someone has got on to a cart or, `astride`, on to its team."""

    weight = Weight.STORY
    cart: str
    astride: bool = False


class Alighted(Event, frozen=True, tag="alighted"):
    """Someone has left a cart, by choice or `thrown`."""

    weight = Weight.STORY
    cart: str
    thrown: bool = False


class Mounted(Event, frozen=True, tag="mounted"):
    """Someone has got into the saddle."""

    stated = True
    beast: str


class Unhorsed(Event, frozen=True, tag="unhorsed"):
    """A rider has left the saddle, by choice or `thrown`."""

    thrown: bool = False
