"""Leaping on to a cart, or on to its team."""

from collections.abc import Iterator
from functools import partial

from rules.chase import contact
from rules.chase.events import Fate
from rules.chase.state import ChaseState, Side
from rules.combat.state import FightState
from rules.core.character import Character, Flight
from rules.core.checks import check
from rules.core.choices import Entry, Instinct, Offer, Test
from rules.core.errors import RuleError
from rules.core.harm import floor
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.settings import Number
from rules.core.sheet import Stat
from rules.vehicles.alighting import throw_off, unhorse
from rules.vehicles.driving import take_in_hand
from rules.vehicles.events import Boarded
from rules.vehicles.state import Cart, RidesState

LANDING = Test("landing", (Stat.BALANCE,), 15)
ASTRIDE = Test("stay astride", (Stat.BALANCE,), 20)

LEAP_FEET = Number("leap_feet", 10, "The length of a leap on to a moving cart, which is its Jump DC.", 5, 60)


def seat(rides: RidesState, cart: Cart, character: Character) -> None:
    """Put a character on a cart, from wherever in the street they were."""
    if character.height:
        raise RuleError(f"{character.name} is up on the roofs, where no cart goes.")
    rides.forget(character.id)
    cart.aboard.append(character.id)
    character.flight = Flight.GROUND


def within_a_leap(scene: Scene, cart: Cart, character: Character) -> bool:
    """Whether a character is near enough. With no chase or fight to measure by, that is the GM's call."""
    chase, fight, leader = scene.layer(ChaseState), scene.layer(FightState), cart.leader(scene)
    if leader is None or character.height:
        return not (chase or character.height)
    if fight and character.id in fight.fighters and leader in fight.fighters:
        same_line = fight.fighters[leader].band == fight.fighters[character.id].band
        return same_line and fight.distance(character, scene.cast[leader]) <= LEAP_FEET.of(scene)
    if not chase:
        return True
    ours, theirs = chase.runners[character.id], chase.runners[leader]
    level = (ours.band, ours.gap) == (theirs.band, theirs.gap) and not ours.tackled
    return level and ours.fate is Fate.RUNNING and not chase.apart(character, scene.cast[leader])


def prize(scene: Scene, rides: RidesState, character: Character) -> Cart | None:
    """The moving cart that a character has most reason to leap on: their quarry's or, with no chase, any."""
    chase = scene.layer(ChaseState)
    if not character.mobile or (chase and chase.runners[character.id].side is Side.FLEEING):
        return None
    for cart in rides.carts:
        near = cart.moving and character.id not in cart.aboard and within_a_leap(scene, cart, character)
        if near and (not chase or cart.leader(scene) in chase.on_side(Side.FLEEING)):
            return cart
    return None


def at_contact(scene: Scene, character: Character) -> bool:
    """Whether the character's leap stands in for a tackle, and so needs no action of its own."""
    chase = scene.layer(ChaseState)
    return bool(chase and chase.expects(scene, character))


def leaps(
    scene: Scene, rides: RidesState, cart: Cart, character: Character, *, keen: bool = False
) -> Iterator[Offer]:
    """The ways on to a cart. One who is `keen` leaps by default."""
    if not cart.moving:
        yield Offer("board", f"Climb on the {cart.name}", partial(_climb_on, rides, cart))
        return
    free, jump = at_contact(scene, character), Test("leap", (Stat.JUMP,), LEAP_FEET.of(scene))
    yield Offer(
        "board",
        "Leap aboard",
        partial(_leap, rides, cart, jump, False),
        free=free,
        instinct=Instinct.TACKLE if keen else None,
        test=jump,
        note=f"Then Balance DC {LANDING.dc}, or land prone.",
    )
    yield leap_on_team(scene, rides, cart, character)


def leap_on_team(scene: Scene, rides: RidesState, cart: Cart, character: Character) -> Offer:
    """Leaping on to a draught animal, from beside the cart or from the cart itself."""
    jump = Test("leap", (Stat.JUMP,), LEAP_FEET.of(scene))
    return Offer(
        "board-team",
        "Leap on the team",
        partial(_leap, rides, cart, jump, True),
        free=at_contact(scene, character) and character.id not in cart.aboard,
        test=jump,
        note=f"Then Balance DC {ASTRIDE.dc} to take charge of it, or a fall of {cart.speed} ft.",
    )


def pass_up_tackles(play: Play, rides: RidesState, chase: ChaseState) -> None:
    """A player on the quarry's cart could tackle all round, so choosing anything else is holding off."""
    for cart in () if play.closing else rides.carts:
        if cart.moving and cart.leader(play.scene) in chase.on_side(Side.FLEEING):
            for who in cart.aboard:
                if play.scene.cast[who].player is not None and play.scene.cast[who].acted:
                    chase.runners[who].tackled = True


def _climb_on(rides: RidesState, cart: Cart, play: Play, character: Character, entry: Entry) -> None:
    seat(rides, cart, character)
    play.emit(Boarded(cart.name, who=character.id))


def _leap(
    rides: RidesState, cart: Cart, jump: Test, astride: bool, play: Play, character: Character, entry: Entry
) -> None:
    """The entry's two rolls are for the Jump and the Balance check, in order."""
    character.acted = True
    if chase := play.scene.layer(ChaseState):
        chase.runners[character.id].tackled = chase.runners[character.id].moved = True
    if not (character.flight is not Flight.GROUND or check(play, character, jump, entry)):
        _fall_short(play, rides, character)
        return
    seat(rides, cart, character)
    play.emit(Boarded(cart.name, astride, who=character.id))
    steady = check(play, character, ASTRIDE if astride else LANDING, Entry(entry.chase_roll))
    if astride and steady:
        cart.astride.append(character.id)
        cart.driver = character.id
        take_in_hand(cart, moving=True)
    elif astride:
        throw_off(play, cart, character)
    elif not steady:
        floor(play, character)


def _fall_short(play: Play, rides: RidesState, character: Character) -> None:
    """A missed leap is a fall from whatever it was made from, and reopens a pursuer's gap."""
    if cart := rides.cart_of(character.id):
        throw_off(play, cart, character)
        return
    if character.id in rides.mounts:
        unhorse(play, rides, character)
    floor(play, character)
    chase = play.scene.layer(ChaseState)
    chasing = chase and at_contact(play.scene, character) and character.id in chase.on_side(Side.PURSUING)
    if chase and chasing and not chase.runners[character.id].gap:
        contact.reopen(play, chase, character.id)
