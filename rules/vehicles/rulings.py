"""The GM's calls on carts and mounts."""

from rules.core.cast import part_of, single_out
from rules.core.errors import RuleError
from rules.core.events import Edited
from rules.core.harm import floor
from rules.core.play import Action, Play
from rules.core.scene import Who
from rules.vehicles.alighting import throw_off, unhorse
from rules.vehicles.boarding import board
from rules.vehicles.driving import meet
from rules.vehicles.events import Ahead
from rules.vehicles.state import RidesState, on_foot


class RoadAhead(Action, frozen=True, tag="road-ahead"):
    """Say what a runaway cart comes to."""

    ahead: Ahead
    cart: str | None = None

    def perform(self, play: Play) -> None:
        rides = play.scene.require(RidesState)
        loose = [cart for cart in rides.carts if cart.out_of_control(play.scene)]
        cart = loose[0] if self.cart is None and len(loose) == 1 else rides.find(self.cart)
        if cart not in loose:
            raise RuleError(f"The {cart.name} is not running away, so its driver picks the way.")
        meet(play, cart, self.ahead)


class SeatOnCart(Action, frozen=True, tag="seat-on-cart"):
    """Put characters on a cart with no checks, the first of them perhaps at the reins."""

    names: str
    cart: str | None = None
    driving: bool = False

    def perform(self, play: Play) -> None:
        rides = play.scene.require(RidesState)
        cart = rides.find(self.cart)
        for nth, character in enumerate(single_out(play, self.names)):
            if character.position.cart != cart.number:
                board(play, rides, cart, character)
            if self.driving and not nth:
                cart.driver = character.id


class Topple(Action, frozen=True, tag="topple"):
    """Make a character fall from their cart or mount."""

    who: Who

    def perform(self, play: Play) -> None:
        rides, character = play.scene.require(RidesState), part_of(play, self.who)
        if cart := rides.cart_of(character):
            throw_off(play, cart, character)
        elif character.position.mount:
            unhorse(play, rides, character)
            floor(play, character)
        else:
            raise RuleError(f"{character.name} is on foot, with nothing to fall from.")


class EndRides(Action, frozen=True, tag="end-rides"):
    """Take one cart out of the scene, or else every cart and mount. Those on them go on on foot."""

    cart: str | None = None

    def perform(self, play: Play) -> None:
        rides = play.scene.require(RidesState)
        cast = play.scene.cast.values()
        if self.cart is None:
            for character in cast:
                rides.set_down(character)
            rides.carts, rides.party_mount = [], None
        else:
            rides.remove(play.scene, rides.find(self.cart))
        rides.done = not (rides.carts or rides.party_mount) and all(map(on_foot, cast))
        play.emit(Edited())
