"""The GM's calls on carts and mounts."""

from rules.cast import single_out
from rules.errors import RuleError
from rules.events import Edited
from rules.harm import floor
from rules.play import Action, Play
from rules.scene import Who
from rules.vehicles.alighting import throw_off, unhorse
from rules.vehicles.boarding import seat
from rules.vehicles.driving import meet
from rules.vehicles.events import Ahead, Boarded
from rules.vehicles.traffic import Traffic


class RoadAhead(Action, frozen=True, tag="road-ahead"):
    """Say what a runaway cart comes to."""

    ahead: Ahead
    cart: str | None = None

    def perform(self, play: Play) -> None:
        traffic = play.scene.require(Traffic)
        loose = [cart for cart in traffic.carts if cart.out_of_control(play.scene)]
        cart = loose[0] if self.cart is None and len(loose) == 1 else traffic.find(self.cart)
        if cart not in loose:
            raise RuleError(f"The {cart.name} is not running away, so its driver picks the way.")
        meet(play, cart, self.ahead)


class SeatOnCart(Action, frozen=True, tag="seat-on-cart"):
    """Put characters on a cart with no checks, the first of them perhaps at the reins."""

    names: str
    cart: str | None = None
    driving: bool = False

    def perform(self, play: Play) -> None:
        traffic = play.scene.require(Traffic)
        cart = traffic.find(self.cart)
        for nth, character in enumerate(single_out(play, self.names)):
            if character.id not in cart.aboard:
                seat(traffic, cart, character)
                play.emit(Boarded(cart.name, who=character.id))
            if self.driving and not nth:
                cart.driver = character.id


class Topple(Action, frozen=True, tag="topple"):
    """Make a character fall from their cart or mount."""

    who: Who

    def perform(self, play: Play) -> None:
        traffic, character = play.scene.require(Traffic), play.scene.find(self.who)
        if cart := traffic.cart_of(character.id):
            throw_off(play, cart, character)
        elif character.id in traffic.mounts:
            unhorse(play, traffic, character)
            floor(play, character)
        else:
            raise RuleError(f"{character.name} is on foot, with nothing to fall from.")


class EndRides(Action, frozen=True, tag="end-rides"):
    """Take one cart out of the scene, or else every cart and mount. Those on them go on on foot."""

    cart: str | None = None

    def perform(self, play: Play) -> None:
        traffic = play.scene.require(Traffic)
        if self.cart is None:
            traffic.carts, traffic.mounts, traffic.party_mount = [], {}, None
        else:
            traffic.carts.remove(traffic.find(self.cart))
        traffic.done = not (traffic.carts or traffic.mounts or traffic.party_mount)
        play.emit(Edited())
