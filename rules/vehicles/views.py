"""Mounts and carts as all see them."""

from msgspec import Struct

from rules.core.layer import LayerView
from rules.core.position import Beast
from rules.core.scene import Scene
from rules.vehicles.loads import Burden, Vehicle, share
from rules.vehicles.state import Cart, RidesState


class CartView(Struct, frozen=True):
    """A cart. `aboard` takes in its driver and those astride its team. `share` is pounds per animal."""

    name: str
    vehicle: Vehicle
    beast: Beast
    team: int
    cargo: int
    share: int
    burden: Burden
    speed: int
    moving: bool
    runaway: bool
    driver: int | None
    aboard: tuple[int, ...]
    astride: tuple[int, ...]


class RidesView(LayerView, frozen=True):
    """Every cart, each rider's mount, and who has been jolted this round."""

    carts: tuple[CartView, ...]
    mounts: dict[int, Beast]
    party_mount: Beast | None
    jolted: tuple[int, ...]


def view_of(scene: Scene, rides: RidesState) -> RidesView:
    """Build the view."""
    return RidesView(
        tuple(_cart(scene, cart) for cart in rides.carts),
        {who: c.position.mount for who, c in scene.cast.items() if c.position.mount},
        rides.party_mount,
        tuple(who for who, failed in rides.jolts.items() if failed),
    )


def _cart(scene: Scene, cart: Cart) -> CartView:
    return CartView(
        cart.name,
        cart.vehicle,
        cart.beast,
        cart.team,
        cart.cargo,
        round(share(cart.vehicle, cart.cargo, cart.team)),
        cart.burden,
        cart.speed,
        cart.moving,
        cart.out_of_control(scene),
        cart.driver,
        tuple(character.id for character in cart.aboard(scene)),
        tuple(cart.astride),
    )
