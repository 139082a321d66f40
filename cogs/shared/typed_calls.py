"""The GM's calls that take names or a number, and so are typed with /call and have no button."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from rules.chase.fighting import BreakContact
from rules.chase.route.edits import HandKey
from rules.chase.route.layer import SpeedChase
from rules.combat.state import FightState
from rules.core.layer import Layer
from rules.core.play import Action
from rules.hazards.actions import CrossHazard
from rules.hazards.fire import Fire
from rules.hazards.fire.actions import Engulf, PlaceInFire, Quench, RiskFire
from rules.hazards.hazard import Hazard
from rules.registry import LAYERS
from rules.vehicles.rulings import EndRides, SeatOnCart, Topple
from rules.vehicles.state import RidesState


class Details(NamedTuple):
    """The options of /call, besides the call. One that was left out is empty."""

    who: str = ""
    rounds: int | None = None
    items: str = ""
    cart: str = ""


class TypedCall(NamedTuple):
    """A call, and the action that it makes of its details.

    Attributes:
        layer: It is suggested where the scene has this. With none, it is suggested anywhere.
        takes: The details that it reads.
        needs: The one that it cannot do without.
        answer: What to tell the GM, where the events would not say.
    """

    label: str
    layer: type[Layer] | None
    action: Callable[[Details], Action]
    takes: tuple[str, ...] = ("who",)
    needs: str = ""
    answer: str = ""


def _cross(key: str, given: Details, *, inside: bool) -> Action:
    return CrossHazard(key, given.who, inside)


def _crossings() -> Iterator[TypedCall]:
    for kind in LAYERS:
        for words, inside in (("Put in", True), ("Take out of", False)) if issubclass(kind, Hazard) else ():
            action = partial(_cross, kind.key(), inside=inside)
            yield TypedCall(f"{words} the {kind.title}", kind, action, needs="who")


def _seating(label: str, *, driving: bool) -> TypedCall:
    def seat(given: Details) -> Action:
        return SeatOnCart(given.who, given.cart or None, driving)

    return TypedCall(label, RidesState, seat, ("who", "cart"), "who", "They are aboard.")


TYPED_CALLS = (
    TypedCall(
        "Save or catch fire", None, lambda given: RiskFire(given.who or None, given.items), ("who", "items")
    ),
    TypedCall("Engulf in flames", None, lambda given: Engulf(given.who or None)),
    TypedCall("Quench", Fire, lambda given: Quench(given.who or None)),
    TypedCall(
        "Set rounds from the exit",
        Fire,
        lambda given: PlaceInFire(given.who or None, given.rounds or 0),
        ("who", "rounds"),
        answer="Moved.",
    ),
    *_crossings(),
    TypedCall(
        "A barrier breaks contact", FightState, lambda given: BreakContact(given.rounds or 1), ("rounds",)
    ),
    _seating("Seat aboard", driving=False),
    _seating("Seat at the reins", driving=True),
    TypedCall("Fall from a cart or mount", RidesState, lambda given: Topple(given.who), needs="who"),
    TypedCall(
        "Remove a cart", RidesState, lambda given: EndRides(given.cart), ("cart",), "cart", "It is gone."
    ),
    TypedCall("Give or take a Keeper's key", SpeedChase, lambda given: HandKey(given.who or None)),
)
