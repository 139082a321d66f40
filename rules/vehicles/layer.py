"""Mounts and carts as a layer."""

from collections.abc import Iterator

from rules.chase.contact import holding_off
from rules.chase.events import BarrierMet, Fate
from rules.chase.layer import Chase
from rules.chase.route.events import SweptUpTo
from rules.chase.state import ChaseState
from rules.combat.events import Shoved, Stepped
from rules.combat.state import FightState
from rules.core.character import Character, Flight
from rules.core.choices import PLAIN, Decision, GmCall, Offer, refusal
from rules.core.events import Divided, Event, Grappled, Joined, Left, Modifier, Packing, Returned, SettingOff
from rules.core.layer import MovementEffect, Viewer
from rules.core.play import Play
from rules.core.rounds import end_scene
from rules.core.scene import Scene
from rules.core.sheet import SKILLS, Size, Stat
from rules.vehicles import alighting, boarding, driving
from rules.vehicles.events import Ahead
from rules.vehicles.rulings import EndRides, RoadAhead
from rules.vehicles.state import Cart, RidesState, of_the_party
from rules.vehicles.views import RidesView, view_of

_JOLTABLE = frozenset({*SKILLS, Stat.MELEE})


class Rides(RidesState, tag="rides"):
    """Horses under riders, and carts behind their teams."""

    settings = (boarding.LEAP_FEET, driving.RANDOM_ROAD)
    wants = (Stat.BALANCE,)
    carries = True

    def view(self, scene: Scene, viewer: Viewer) -> RidesView:
        return view_of(scene, self)

    def movement(self, scene: Scene, character: Character) -> MovementEffect | None:
        if mount := self.mounts.get(character.id):
            return MovementEffect(carried=mount.speed, bulk=mount.size, reins=True)
        cart = self.cart_of(character.id)
        leader = cart and (cart.leader(scene) if cart.moving else _about_to_drive(scene, cart, character))
        if not (cart and leader):
            return None
        return MovementEffect(
            carried=cart.speed,
            bulk=Size.LARGE,
            reins=character.id == cart.driver == leader,
            swept=cart.moving,
            borne_by=None if leader == character.id else leader,
            vehicle=cart.number if cart.moving else None,
        )

    def passengers(self, scene: Scene) -> Iterator[tuple[int, int]]:
        for cart in self.carts:
            under_way = cart.leader(scene) if cart.moving else None
            for who in cart.aboard:
                leader = under_way or _about_to_drive(scene, cart, scene.cast[who])
                if leader and leader != who:
                    yield who, leader

    def modifiers(self, scene: Scene, character: Character, stat: Stat, purpose: str) -> Iterator[Modifier]:
        if self.jolts.get(character.id) and stat in _JOLTABLE:
            yield driving.JOLTED

    def expects(self, scene: Scene, character: Character) -> bool:
        """A chase awaits its own. Without one, only a driver is awaited while all goes well."""
        if scene.layer(ChaseState) or character.grappling is not None:
            return False
        return any(
            cart.out_of_control(scene)
            or (character.id == cart.driver and cart.speed)
            or (character.id in cart.aboard and cart.driver is None)
            for cart in self.carts
        )

    def offers(self, scene: Scene, character: Character) -> Iterator[Offer]:
        if not (self.carts and character.mobile):
            return
        cart = self.cart_of(character.id)
        if cart and cart.driver == character.id:
            found = driving.driver_offers(scene, cart, character)
            yield from () if driving.runs_it(scene, cart, character) else found
        elif cart:
            yield driving.taking_reins(scene, cart, character)
        if cart and _leaving_is_likely(scene, cart):
            yield alighting.getting_off(scene, cart, character)
        if prize := boarding.prize(scene, self, character):
            chase = scene.layer(ChaseState)
            keen = bool(chase) and (character.player is None or self.rehearsal)  # The absent risk no fall.
            yield from boarding.leaps(scene, self, prize, character, keen=keen)
            if chase and character.acted and boarding.at_contact(scene, character):
                yield holding_off(chase)

    def more_offers(self, scene: Scene, character: Character) -> Iterator[Offer]:
        if not character.mobile:
            return
        if character.id in self.mounts:
            yield alighting.dismounting(self)
        if cart := self.cart_of(character.id):
            if cart.driver == character.id and driving.runs_it(scene, cart, character):
                yield from driving.driver_offers(scene, cart, character)
            if not _leaving_is_likely(scene, cart):
                yield alighting.getting_off(scene, cart, character)
        if not boarding.prize(scene, self, character):
            yield from self._other_ways_on(scene, character, cart)

    def _other_ways_on(self, scene: Scene, character: Character, own: Cart | None) -> Iterator[Offer]:
        near = (c for c in self.carts if c is not own and boarding.within_a_leap(scene, c, character))
        if cart := next(near, None):
            yield from boarding.leaps(scene, self, cart, character)
            return
        if own and own.moving and character.id not in own.astride:
            yield boarding.leap_on_team(scene, self, own, character)
        why = "No other cart is within a leap. In a chase that takes a gap of 0 ft, and is open once a round."
        for key in ("board", "board-team"):
            yield refusal(key, why)

    def decisions(self, scene: Scene) -> Iterator[Decision]:
        for character in scene.cast.values() if self.carts and scene.layer(ChaseState) else ():
            due = character.player is not None and character.acted and boarding.at_contact(scene, character)
            if due and boarding.prize(scene, self, character):
                yield Decision(character.id, "leap aboard or hold off")

    def gm_calls(self, scene: Scene) -> Iterator[GmCall]:
        for cart in self.carts:
            for ahead in Ahead if cart.out_of_control(scene) else ():
                label = f"{ahead.capitalize()} ahead of the {cart.name}"
                yield GmCall(f"{ahead}.{cart.number}", label, RoadAhead(ahead, cart.name))
        yield GmCall("end-rides", "Everyone goes on foot", EndRides())

    def react(self, play: Play, event: Event) -> None:
        cast = play.scene.cast
        match event:
            case Packing():
                self._keep_seats(play.scene)
            case Joined(who=int(who), side=side) | Returned(who=int(who), side=side):
                self._welcome(play.scene, cast[who], side)
            case Divided(who=int(who), source=source):
                self._copy(source, who)
            case Left(gone=gone):
                self.forget(gone)
                self.jolts.pop(gone, None)
            case SettingOff(who=int(who)) | Stepped(who=int(who)) if cart := self.cart_of(who):
                self._set_off(play, cart, cast[who])
            case SweptUpTo(who=int(who)) if (cart := self.cart_of(who)) and not cart.driven:
                driving.meet(play, cart, Ahead.OBSTACLE)
            case BarrierMet(who=int(who)) if cart := self.cart_of(who):
                driving.take_in_hand(cart, moving=False)
            case Shoved(who=int(who)) if cart := self.cart_of(who):
                alighting.throw_off(play, cart, cast[who])
            case Grappled(who=int(who)) if who in self.mounts:
                alighting.dismount(self, play, cast[who], PLAIN)

    def _set_off(self, play: Play, cart: Cart, character: Character) -> None:
        """A driver's move is their driving. One whom the cart will not carry steps down to make theirs."""
        if not self.movement(play.scene, character):
            alighting.alight(play, cart, character)
        elif cart.driver == character.id:
            driving.take_in_hand(cart, moving=True)

    def _welcome(self, scene: Scene, newcomer: Character, asked: str | None) -> None:
        """A newcomer gets on their side's cart, and drives it if it stands with no driver."""
        if newcomer.height:
            return
        chase = scene.layer(ChaseState)  # It may not have heard of them yet.
        party = chase.side_for(newcomer, asked) is chase.party if chase else newcomer.player is not None
        if cart := next((cart for cart in self.carts if cart.for_party is party), None):
            boarding.seat(self, cart, newcomer)
            if cart.driver is None and not cart.moving:
                cart.driver = newcomer.id
        elif self.party_mount and newcomer.player is not None:
            self.mounts[newcomer.id], newcomer.flight = self.party_mount, Flight.GROUND

    def _keep_seats(self, scene: Scene) -> None:
        """Have what the players ride wait for whoever plays the scene next."""
        for who, character in scene.cast.items():
            if character.player is not None:
                self.party_mount = self.party_mount or self.mounts.get(who)
                if (cart := self.cart_of(who)) and cart.for_party is None:
                    cart.for_party = True

    def _copy(self, squad: int, part: int) -> None:
        if squad in self.mounts:
            self.mounts[part] = self.mounts[squad]
        if squad in self.jolts:
            self.jolts[part] = self.jolts[squad]
        if cart := self.cart_of(squad):
            cart.aboard.append(part)

    def settle(self, play: Play) -> None:
        cast = play.scene.cast
        for rider in [cast[who] for who in self.mounts]:
            if rider.prone or rider.grappling is not None:
                alighting.unhorse(play, self, rider)
            elif rider.flight is not Flight.GROUND or rider.height:
                alighting.dismount(self, play, rider, PLAIN)
        for cart in self.carts:
            for character in [cast[who] for who in cart.aboard]:
                if character.prone and character.id in cart.astride:
                    alighting.throw_off(play, cart, character)
                elif character.flight is not Flight.GROUND or character.height:
                    alighting.alight(play, cart, character)
            driving.jolt(play, self, cart)
        if chase := play.scene.layer(Chase):
            chase.gather_passengers(play)
            boarding.pass_up_tackles(play, self, chase)
        self._end_with_chase(play)

    def _end_with_chase(self, play: Play) -> None:
        """Carts alone do not keep a finished chase's scene going, unless one runs away with a player."""
        scene = play.scene
        if scene.active != [self] or not scene.latest(ChaseState):
            return
        stranded = (who for cart in self.carts if cart.out_of_control(scene) for who in cart.aboard)
        if all(scene.cast[who].player is None for who in stranded):
            end_scene(play)

    def rehearse(self, play: Play) -> None:
        self.rehearsal = True

    def round_opens(self, play: Play) -> None:
        self.jolts = {}
        for cart in self.carts:
            cart.driven = False

    def round_closes(self, play: Play) -> None:
        chase = play.scene.layer(ChaseState)
        for cart in [cart for cart in self.carts if cart.moving and not cart.driven]:
            leader = cart.leader(play.scene)
            if chase and leader is None:
                self.carts.remove(cart)
            elif chase and chase.runners[leader or 0].fate in (Fate.LOST, Fate.SAFE):
                driving.take_in_hand(cart, moving=False)
            else:
                driving.run_on(play, cart)

    def end_tests(self, play: Play) -> None:
        self._end_with_chase(play)


def _about_to_drive(scene: Scene, cart: Cart, character: Character) -> int | None:
    """The driver who will take a character off in a standing cart. Foes and fighters use their own feet."""
    driver, fight = cart.able_driver(scene), scene.layer(FightState)
    if not (driver and cart.speed) or (fight and character.id in fight.fighters):
        return None
    return driver.id if driver.id == cart.leader(scene) and _allied(scene, driver, character) else None


def _allied(scene: Scene, one: Character, other: Character) -> bool:
    return not scene.layer(ChaseState) or of_the_party(scene, one) == of_the_party(scene, other)


def _leaving_is_likely(scene: Scene, cart: Cart) -> bool:
    """Whether jumping off deserves a button on the card."""
    return cart.out_of_control(scene) or bool(cart.last_off and cart.last_off[1] >= scene.round - 1)
