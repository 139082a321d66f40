"""Driving, and what a cart does when nobody drives."""

from collections.abc import Iterator
from functools import partial

from rules.core.character import Character
from rules.core.chases import AnyChase
from rules.core.checks import check
from rules.core.choices import Entry, Instinct, Offer, Test
from rules.core.errors import Remedy
from rules.core.events import Modifier
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.settings import Toggle
from rules.core.sheet import Stat
from rules.core.turns import fighting, whose_turn
from rules.vehicles.events import Ahead, Handled, Handling, RanAway, RunawayMet, Veer
from rules.vehicles.state import Cart, RidesState, of_the_party

JOLT = Test("jolt", (Stat.BALANCE,), 10)
JOLTED = Modifier("jolted", -2)
ROAD = (Ahead.CROSSROADS, Ahead.CROSSROADS, Ahead.OBSTACLE, None, None, None)
VEERS = {
    Ahead.CROSSROADS: (Veer.LEFT, Veer.STRAIGHT, Veer.RIGHT),
    Ahead.OBSTACLE: (Veer.STOPS, Veer.SWERVES),
}

RANDOM_ROAD = Toggle("runaway_road", True, "Each round, a die says what a runaway cart comes to.")


def jolt(play: Play, rides: RidesState, cart: Cart) -> None:
    """The round's Balance check, for each on a moving cart who has yet to act."""
    for character in cart.aboard(play.scene) if cart.moving else ():
        if character.id not in rides.jolts and not (character.acted or character.helpless):
            rides.jolts[character.id] = not check(play, character, JOLT)


def runs_it(scene: Scene, cart: Cart, character: Character) -> bool:
    """Whether the character's move in a chase is the cart's."""
    chase = scene.layer(AnyChase)
    return bool(chase and chase.expects(scene, character) and cart.leader(scene) == character.id)


def drives_while_fighting(scene: Scene, cart: Cart) -> bool:
    """Whether its driver is in a fight. Driving takes only a move action, so they do it with no order."""
    driver = cart.able_driver(scene)
    return driver is not None and fighting(scene, driver)


def driver_offers(scene: Scene, cart: Cart, driver: Character) -> Iterator[Offer]:
    """Driving on, or stopping."""
    barred, remedy, fights = "", None, drives_while_fighting(scene, cart)
    if not cart.speed:
        barred, remedy = f"The {cart.name} is too heavy to move.", Remedy.LIGHTEN_CART
    elif runs_it(scene, cart, driver):
        barred, remedy = "In a chase, a driver's Run is their driving.", Remedy.RUN
    elif fights and (cart.driven or driver.acted):
        barred = f"{driver.name} has the {cart.name} in hand already."
    yield Offer(
        "drive",
        "Drive",
        partial(_handle, cart, Handling.DROVE),
        free=fights and whose_turn(scene) is driver,
        instinct=Instinct.DRIVE if cart.moving and not fights else None,
        note="A move action, so you can still fight." if fights else "Keep the team in hand this round.",
        barred=barred,
        remedy=remedy,
    )
    if cart.moving:
        yield Offer("rein-in", "Rein in", partial(_handle, cart, Handling.REINED_IN), note="Come to a halt.")


def taking_reins(scene: Scene, cart: Cart, character: Character) -> Offer:
    """Taking over from a driver who cannot drive. The cart's own side does so once it has run away."""
    leader, driver = cart.leader(scene), cart.able_driver(scene)
    ours = leader is not None and of_the_party(scene, scene.cast[leader]) == of_the_party(scene, character)
    return Offer(
        "take-reins",
        "Take the reins",
        partial(_handle, cart, Handling.TOOK_REINS),
        instinct=Instinct.DRIVE if cart.runaway and ours else None,
        note="It counts as this round's driving.",
        barred=f"{driver.name} has the reins, and must be stopped first." if driver else "",
    )


def _handle(cart: Cart, how: Handling, play: Play, character: Character, entry: Entry) -> None:
    cart.driver = character.id
    take_in_hand(cart, moving=cart.moving if how is Handling.TOOK_REINS else how is Handling.DROVE)
    play.emit(Handled(how, who=character.id))


def take_in_hand(cart: Cart, *, moving: bool) -> None:
    """Count a cart as driven this round."""
    cart.moving, cart.driven, cart.runaway = moving, True, False


def run_on(play: Play, cart: Cart) -> None:
    """A round in which nobody drove: the cart holds its speed, and takes the road as it comes."""
    if not cart.runaway:
        cart.runaway = True
        play.emit(RanAway(cart.name))
    ahead = play.pick(ROAD, "road") if RANDOM_ROAD.of(play.scene) else None
    if ahead and not (ahead is Ahead.OBSTACLE and _on_a_route(play.scene)):  # A route has its own.
        meet(play, cart, ahead)


def _on_a_route(scene: Scene) -> bool:
    chase = scene.layer(AnyChase)
    return bool(chase and chase.terrain())


def meet(play: Play, cart: Cart, ahead: Ahead) -> None:
    """A runaway takes a random way at a crossroads, and stops or swerves at an obstacle."""
    veer = play.pick(VEERS[ahead], ahead)
    if veer is Veer.STOPS:
        cart.moving = cart.runaway = False
    play.emit(RunawayMet(cart.name, ahead, veer))
