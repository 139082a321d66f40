"""Driving, and what a cart does when nobody drives."""

from collections.abc import Iterator
from functools import partial

from rules.chase.route.state import SpeedChaseState
from rules.chase.state import ChaseState
from rules.core.character import Character
from rules.core.checks import check
from rules.core.choices import Entry, Instinct, Offer, Test
from rules.core.events import Modifier
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.settings import Toggle
from rules.core.sheet import Stat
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
    for who in cart.aboard if cart.moving else ():
        character = play.scene.cast[who]
        if who not in rides.jolts and not (character.acted or character.helpless):
            rides.jolts[who] = not check(play, character, JOLT)


def runs_it(scene: Scene, cart: Cart, character: Character) -> bool:
    """Whether the character's move in a chase is the cart's."""
    chase = scene.layer(ChaseState)
    return bool(chase and chase.expects(scene, character) and cart.leader(scene) == character.id)


def driver_offers(scene: Scene, cart: Cart, driver: Character) -> Iterator[Offer]:
    """Driving on, or stopping."""
    barred = ""
    if not cart.speed:
        barred = f"The {cart.name} is too heavy to move. The GM lightens it with /cart load."
    elif runs_it(scene, cart, driver):
        barred = "In a chase, a driver's Run is their driving. Press Run, or use /chase run."
    yield Offer(
        "drive",
        "Drive",
        partial(_handle, cart, Handling.DROVE),
        instinct=Instinct.DRIVE if cart.moving else None,
        note="Keep the team in hand this round.",
        barred=barred,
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
    if ahead and not (ahead is Ahead.OBSTACLE and play.scene.layer(SpeedChaseState)):  # A route has its own.
        meet(play, cart, ahead)


def meet(play: Play, cart: Cart, ahead: Ahead) -> None:
    """A runaway takes a random way at a crossroads, and stops or swerves at an obstacle."""
    veer = play.pick(VEERS[ahead], ahead)
    if veer is Veer.STOPS:
        cart.moving = cart.runaway = False
    play.emit(RunawayMet(cart.name, ahead, veer))
