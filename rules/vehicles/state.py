"""Who rides what, and whose move takes a cart along."""

from msgspec import Struct

from rules.chase.events import Fate
from rules.chase.state import ChaseState, Side
from rules.core.character import Character
from rules.core.errors import RuleError
from rules.core.layer import Layer
from rules.core.names import matching
from rules.core.scene import Scene
from rules.vehicles.loads import Beast, Burden, Vehicle, share

MAX_CARTS = 10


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
    aboard: list[int] = []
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
        return self.beast.burden(share(self.vehicle, self.cargo, self.team))

    @property
    def speed(self) -> int:
        """Feet per move, when it moves."""
        return self.pace or self.beast.speed_under(self.burden)

    def able_driver(self, scene: Scene) -> Character | None:
        """Its driver, if they are in a state to drive."""
        driver = None if self.driver is None else scene.cast[self.driver]
        return driver if driver and driver.mobile else None

    def out_of_control(self, scene: Scene) -> bool:
        """Whether it moves, and has gone undriven or is about to."""
        return self.moving and (self.runaway or not (self.driven or self.able_driver(scene)))

    def leader(self, scene: Scene) -> int | None:
        """Whose place in a chase is the cart's: a quarry's if it carries any, and the driver's first."""
        crew = self.aboard if self.driver is None else [self.driver, *self.aboard]
        if chase := scene.layer(ChaseState):
            for side in (Side.FLEEING, Side.PURSUING):
                for who in crew:
                    if chase.runners[who].side is side and chase.runners[who].fate is Fate.RUNNING:
                        return who
        return next(iter(crew), None)

    def forget(self, who: int) -> None:
        """Take a character off."""
        self.aboard = [other for other in self.aboard if other != who]
        self.astride = [other for other in self.astride if other != who]
        self.driver = None if self.driver == who else self.driver


class RidesState(Layer):
    """The state of a scene's mounts and carts.

    Attributes:
        party_mount: What players who join later ride.
        jolts: For each who has made this round's check on a moving cart, whether they failed it.
        rehearsal: It is being played out for the odds, so players leap aboard as NPCs do.
    """

    title = "cart or mount"
    command = "/cart start"

    carts: list[Cart] = []
    last_number: int = 0
    mounts: dict[int, Beast] = {}
    party_mount: Beast | None = None
    jolts: dict[int, bool] = {}
    rehearsal: bool = False

    def cart_of(self, who: int) -> Cart | None:
        """The cart that a character is on."""
        return next((cart for cart in self.carts if who in cart.aboard), None)

    def on_foot(self, who: int) -> bool:
        """Whether a character has neither mount nor cart."""
        return who not in self.mounts and not self.cart_of(who)

    def forget(self, who: int) -> None:
        """Take a character off whatever they are on."""
        self.mounts.pop(who, None)
        if cart := self.cart_of(who):
            cart.forget(who)

    def find(self, name: str | None) -> Cart:
        """The cart with this name or, with none given, the only one."""
        names = [cart.name for cart in self.carts]
        meant = matching(name, names) if name else names
        found = [cart for cart in self.carts if cart.name in meant]
        if len(found) == 1:
            return found[0]
        if not self.carts:
            raise RuleError("There is no cart here. The GM adds one with /cart start.")
        raise RuleError(f"Say which with cart: {', '.join(cart.name for cart in self.carts)}.")


def of_the_party(scene: Scene, character: Character) -> bool:
    """Whether a character is on the players' side of a chase or, with no chase, a player."""
    chase = scene.layer(ChaseState)
    return chase.runners[character.id].side is chase.party if chase else character.player is not None
