"""Bringing carts and mounts into a scene."""

from msgspec import Struct

from rules.core.cast import enter, single_out
from rules.core.character import Character
from rules.core.chases import AnyChase
from rules.core.errors import Remedy, RuleError
from rules.core.events import Edited
from rules.core.play import Action, Play
from rules.core.position import Beast
from rules.core.scene import Scene
from rules.core.sheet import Sheet
from rules.core.sides import Side
from rules.vehicles.boarding import mount, seat
from rules.vehicles.events import Mounted
from rules.vehicles.layer import Rides
from rules.vehicles.loads import BUILDS, Vehicle
from rules.vehicles.state import MAX_CARTS, Cart, RidesState, fleeing, of_the_party, on_foot


def _rides(play: Play) -> RidesState:
    if not play.scene.layer(RidesState):
        play.add_layer(Rides())
    return play.scene.require(RidesState)


class Crew(Struct, frozen=True, omit_defaults=True):
    """Who starts on a cart: those named, or else all of a side who are on foot."""

    driver: Sheet | None = None
    passengers: str | None = None
    side: Side | None = None


class StartCart(Action, frozen=True, tag="start-cart"):
    """Add a cart. With a driver it is under way; a `runaway` is under way with none."""

    beast: Beast
    vehicle: Vehicle = Vehicle.WAGON
    team: int | None = None
    cargo: int = 0
    crew: Crew = Crew()
    runaway: bool = False

    def perform(self, play: Play) -> None:
        rides = _rides(play)
        if len(rides.carts) >= MAX_CARTS:
            raise RuleError(f"A scene holds {MAX_CARTS} carts at most.", Remedy.REMOVE_CART)
        rides.last_number += 1
        taken = any(cart.name == self.vehicle for cart in rides.carts)
        name = f"{self.vehicle} {rides.last_number}" if taken else self.vehicle.value
        team = self.team or BUILDS[self.vehicle].team
        cart = Cart(rides.last_number, name, self.vehicle, self.beast, team, self.cargo)
        crew = _named(play, self.crew) or _side_on_foot(play.scene, cart, self.crew.side)
        for character in crew:
            seat(rides, cart, character)
        if crew and not self.runaway:
            cart.driver, cart.driven = crew[0].id, crew[0].acted
        cart.moving = bool(cart.speed and (crew or self.runaway))
        rides.carts.append(cart)
        play.emit(Edited())


def _named(play: Play, crew: Crew) -> list[Character]:
    """The driver, who is new unless the scene has someone of that name, and then the passengers."""
    named = single_out(play, crew.passengers) if crew.passengers else []
    if not crew.driver:
        return named
    driver = play.scene.called(crew.driver.name) or enter(play, crew.driver, side=crew.side)
    return [driver, *(passenger for passenger in named if passenger is not driver)]


def _side_on_foot(scene: Scene, cart: Cart, side: Side | None) -> list[Character]:
    """Give a cart to a side: by default the party or, in a chase, the quarry if they have none yet."""
    chase = scene.layer(AnyChase)
    if chase and not side:
        quarry_rides = any(fleeing(chase, who) and not on_foot(c) for who, c in scene.cast.items())
        side = Side.PURSUING if quarry_rides else Side.FLEEING
    cart.for_party = side is chase.party if chase else True
    found = (c for who, c in scene.cast.items() if on_foot(c) and (chase is None or chase.role(who).free))
    return [character for character in found if of_the_party(scene, character) is cart.for_party]


class LoadCart(Action, frozen=True, tag="load-cart"):
    """Change a cart's cargo or team. A `pace` overrides the speed that they give, until the next change."""

    cart: str | None = None
    cargo: int | None = None
    beast: Beast | None = None
    team: int | None = None
    pace: int | None = None

    def perform(self, play: Play) -> None:
        cart = play.scene.require(RidesState).find(self.cart)
        if self == LoadCart(self.cart):
            raise RuleError("Nothing to change: give cargo, team or speed.")
        cart.cargo = cart.cargo if self.cargo is None else self.cargo
        cart.beast, cart.team, cart.pace = self.beast or cart.beast, self.team or cart.team, self.pace
        cart.moving &= cart.speed > 0
        play.emit(Edited())


class Saddle(Action, frozen=True, tag="saddle"):
    """Mount those named, or the user's own character. A GM who has none mounts every player, now or later."""

    for_gm = False
    beast: Beast
    names: str | None = None

    def perform(self, play: Play) -> None:
        scene, rides = play.scene, _rides(play)
        if self.names:
            riders = [play.actor(character.id) for character in single_out(play, self.names)]
        elif play.by_gm and not scene.played_by(play.by):
            rides.party_mount = self.beast
            players = (c for c in scene.cast.values() if c.player is not None)
            riders = [c for c in players if c.mobile and not c.position.height and not rides.cart_of(c)]
        else:
            riders = [play.actor(None)]
        for rider in riders:
            if not rider.mobile or rider.position.height:
                raise RuleError(f"{rider.name} must be up, free and in the street to mount.")
            if rides.cart_of(rider) and not play.by_gm:
                raise RuleError(f"{rider.name} is on a cart.", Remedy.JUMP_OFF)
            mount(rides, rider, self.beast)
            play.emit(Mounted(self.beast.name, who=rider.id))
