"""Getting off a cart or a horse, by choice or not."""

from functools import partial

from rules.chase.events import Fate
from rules.chase.splitting import follow, split
from rules.chase.state import ChaseState, Side
from rules.core.character import Character
from rules.core.checks import check
from rules.core.choices import Entry, Offer, Test
from rules.core.grapple import release
from rules.core.harm import FEET_PER_DIE, fall, floor, roll_damage
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.sheet import Stat
from rules.vehicles.events import Alighted, Unhorsed
from rules.vehicles.state import Cart, RidesState

JUMP_OFF = Test("jump off", (Stat.JUMP, Stat.TUMBLE), 15)
SOFT_FALL = Test("soft fall", (Stat.RIDE,), 15)


def alight(play: Play, cart: Cart, character: Character, *, thrown: bool = False) -> None:
    """Take a character off a cart. If it moves, a quarry parts from those whom it carries on."""
    cart.forget(character.id)
    play.emit(Alighted(cart.name, thrown, who=character.id))
    if not cart.moving:
        return
    release(play.scene, character)
    if chase := play.scene.layer(ChaseState):
        runner = chase.runners[character.id]
        runner.moved = False
        band = chase.on_side(Side.FLEEING, runner.band)
        if character.id in band and any(who in cart.aboard for who in band):
            cart.last_off = character.id, play.scene.round
            split(play, chase, [[character.id]])


def throw_off(play: Play, cart: Cart, character: Character) -> None:
    """A fall from a cart is a fall of its current speed."""
    alight(play, cart, character, thrown=True)
    if cart.moving:
        fall(play, character, cart.speed)
    floor(play, character)


def getting_off(scene: Scene, cart: Cart, character: Character) -> Offer:
    """Stepping down from a cart that stands, or jumping from one that moves."""
    if not cart.moving:
        return Offer("jump-off", "Step down", partial(_step_down, cart), free=True)
    gone = _just_gone(scene, cart, character)
    note = (
        f"A fall of {cart.speed} ft. Make the check, and it is {FEET_PER_DIE} ft less and you keep your feet."
    )
    label = f"Jump after {gone.name}" if gone else "Jump off"
    return Offer("jump-off", label, partial(_jump_off, cart), test=JUMP_OFF, note=note)


def _just_gone(scene: Scene, cart: Cart, character: Character) -> Character | None:
    """The quarry who left the cart this round or last, for a pursuer who could still go after them."""
    chase = scene.layer(ChaseState)
    if not (chase and cart.last_off) or chase.runners[character.id].side is Side.FLEEING:
        return None
    who, when = cart.last_off
    runner = chase.runners.get(who)
    fleeing = runner and runner.side is Side.FLEEING and runner.fate is Fate.RUNNING
    return scene.cast[who] if fleeing and when >= scene.round - 1 and who not in cart.aboard else None


def _step_down(cart: Cart, play: Play, character: Character, entry: Entry) -> None:
    alight(play, cart, character)


def _jump_off(cart: Cart, play: Play, character: Character, entry: Entry) -> None:
    """As with any deliberate jump, the first die of the damage is nonlethal."""
    scene = play.scene
    gone, landed = _just_gone(scene, cart, character), check(play, character, JUMP_OFF, entry).success
    alight(play, cart, character)
    if gone and cart.last_off and (chase := scene.layer(ChaseState)):
        follow(play, chase, character.id, chase.runners[gone.id].band)
        chase.set_gap(play, character.id, 2 * cart.speed * (scene.round - cart.last_off[1]))
    fall(play, character, max(0, cart.speed - FEET_PER_DIE * landed), softened=1)
    if not landed:
        floor(play, character)


def dismounting(rides: RidesState) -> Offer:
    """Getting down from the saddle."""
    return Offer("dismount", "Dismount", partial(dismount, rides), free=True, note="Go on on foot.")


def dismount(rides: RidesState, play: Play, rider: Character, entry: Entry) -> None:
    """Leave the saddle unhurt."""
    del rides.mounts[rider.id]
    play.emit(Unhorsed(who=rider.id))


def unhorse(play: Play, rides: RidesState, rider: Character) -> None:
    """A fall from the saddle: 1d6, unless a Ride check softens it."""
    del rides.mounts[rider.id]
    play.emit(Unhorsed(thrown=True, who=rider.id))
    if rider.helpless or not check(play, rider, SOFT_FALL):
        roll_damage(play, rider, 1, 6, "fall")
