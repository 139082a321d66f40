"""Who rides what, and whose move takes a cart along."""

from msgspec import Struct

from rules.core.bounds import SPEED, agree, among, in_range
from rules.core.character import Character
from rules.core.chases import AnyChase
from rules.core.errors import MAX_CHARACTERS, Remedy, RuleError
from rules.core.layer import Layer
from rules.core.movement import speed
from rules.core.names import matching
from rules.core.position import Beast, Flight
from rules.core.scene import Scene
from rules.core.sides import Side
from rules.core.validation import validate_beast
from rules.vehicles.loads import Burden, Vehicle, burden_of, share, speed_under

MAX_CARTS = 10
HEAVIEST = 1_000_000


class Cart(Struct, omit_defaults=True):
    """A vehicle, its team, and those on either.

    Attributes:
        pace: A speed that the GM has set, in place of what the load gives.
        astride: Those of `aboard` who are on the team's backs.
        driven: Someone has driven it this round.
        runaway: It has gone a round undriven.
        for_party: Newcomers get on it: the party's if True, the other side's if False.
        last_off: The quarry who last left it, and in which round.
    """

    number: int
    name: str
    vehicle: Vehicle
    beast: Beast
    team: int
    cargo: int = 0
    pace: int | None = None
    astride: list[int] = []
    driver: int | None = None
    moving: bool = False
    driven: bool = False
    runaway: bool = False
    for_party: bool | None = None
    last_off: tuple[int, int] | None = None

    @property
    def burden(self) -> Burden:
        """How each animal's share sits with it."""
        return burden_of(self.beast, share(self.vehicle, self.cargo, self.team))

    @property
    def speed(self) -> int:
        """Feet per move, when it moves."""
        return self.pace or speed_under(self.beast, self.burden)

    def aboard(self, scene: Scene) -> list[Character]:
        """Those on it or its team."""
        return [character for character in scene.cast.values() if character.position.cart == self.number]

    def speed_now(self, scene: Scene) -> int:
        """Its feet per move after any slowing, as by a crowd or by water."""
        leader = self.leader(scene)
        return speed(scene, scene.cast[leader]) if leader else self.speed

    def able_driver(self, scene: Scene) -> Character | None:
        """Its driver, if they are in a state to drive."""
        driver = None if self.driver is None else scene.cast[self.driver]
        return driver if driver and driver.mobile else None

    def out_of_control(self, scene: Scene) -> bool:
        """Whether it moves, and has gone undriven or is about to."""
        return self.moving and (self.runaway or not (self.driven or self.able_driver(scene)))

    def leader(self, scene: Scene) -> int | None:
        """Whose place in a chase is the cart's: a quarry's if it carries any, and the driver's first."""
        chase = scene.layer(AnyChase)
        if self.driver is not None and (chase is None or fleeing(chase, self.driver)):
            return self.driver
        crew = [*filter(None, [self.driver]), *(character.id for character in self.aboard(scene))]
        for side in (Side.FLEEING, Side.PURSUING) if chase else ():
            for who in crew:
                if chase and (role := chase.role(who)).side is side and role.free:
                    return who
        return next(iter(crew), None)

    def forget(self, who: int) -> None:
        """Take a character off its team and its reins."""
        self.astride = [other for other in self.astride if other != who]
        self.driver = None if self.driver == who else self.driver


class RidesState(Layer):
    """The state of a scene's mounts and carts.

    Attributes:
        party_mount: What players who join later ride.
        jolts: For each who has made this round's check on a moving cart, whether they failed it.
    """

    title = "cart or mount"
    how_to_start = Remedy.START_CART

    carts: list[Cart] = []
    last_number: int = 0
    party_mount: Beast | None = None
    jolts: dict[int, bool] = {}

    def cart_of(self, character: Character) -> Cart | None:
        """The cart that a character is on."""
        number = character.position.cart
        return None if number is None else next((cart for cart in self.carts if cart.number == number), None)

    def set_down(self, character: Character) -> None:
        """Take a character off whatever they are on."""
        if cart := self.cart_of(character):
            cart.forget(character.id)
        character.position.mount = character.position.cart = None
        if not character.fly_speed:
            character.position.flight = Flight.GROUND

    def remove(self, scene: Scene, cart: Cart) -> None:
        """Take a cart out of the scene."""
        for character in cart.aboard(scene):
            self.set_down(character)
        self.carts.remove(cart)

    def find(self, name: str | None) -> Cart:
        """The cart with this name or, with none given, the only one."""
        names = [cart.name for cart in self.carts]
        meant = matching(name, names) if name else names
        found = [cart for cart in self.carts if cart.name in meant]
        if len(found) == 1:
            return found[0]
        if not self.carts:
            raise RuleError("There is no cart here.", Remedy.START_CART)
        raise RuleError(f"Say which with cart: {', '.join(cart.name for cart in self.carts)}.")

    def validate(self, scene: Scene) -> None:
        numbers = {cart.number for cart in self.carts}
        in_range("carts", range(MAX_CARTS + 1), len(self.carts))
        agree("the numbers of its carts", len(numbers) == len(self.carts))
        among("the numbers of its carts", range(self.last_number + 1), numbers)
        among("its carts and their passengers", numbers, (c.position.cart for c in scene.cast.values()))
        validate_beast(self.party_mount)
        for cart in self.carts:
            aboard = [character.id for character in cart.aboard(scene)]
            among("a cart and its crew", aboard, (cart.driver, *cart.astride))
            in_range("a team", range(1, MAX_CHARACTERS + 1), cart.team)
            in_range("a load", range(HEAVIEST + 1), cart.cargo)
            in_range("a cart's speed", SPEED, cart.pace)
            validate_beast(cart.beast)


def of_the_party(scene: Scene, character: Character) -> bool:
    """Whether a character is on the players' side of a chase or, with no chase, a player."""
    chase = scene.layer(AnyChase)
    return chase.role(character.id).side is chase.party if chase else character.player is not None


def on_foot(character: Character) -> bool:
    """Whether a character has neither mount nor cart."""
    return character.position.mount is None and character.position.cart is None


def fleeing(chase: AnyChase, who: int | None) -> bool:
    """Whether someone is a quarry who is still free."""
    return who is not None and (role := chase.role(who)).side is Side.FLEEING and role.free
