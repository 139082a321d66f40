"""A speed chase as one viewer may see it."""

from msgspec import Struct

from rules.chase.layer import ChaseView
from rules.chase.route.stretches import Alley, Obstacle
from rules.core.districts import District


class PlaceView(Struct, frozen=True):
    """Where a runner is.

    Attributes:
        at: Feet along the route. The quarry starts at the lead, and its pursuers at 0.
        below: Down in the street, where there are roofs.
        owed: Feet of movement that they must make up before they gain ground.
        facing: The number of the stretch that calls for a choice on their next move.
        cleared: They have passed every check before this point.
    """

    at: int
    below: bool = False
    hanging: bool = False
    owed: int = 0
    facing: int | None = None
    cleared: int = 0


class RouteView(ChaseView, frozen=True):
    """The route from `start` to `end`, which takes in every runner and what they can see ahead.

    The roofs are what lies between the alleys: each alley has its `near` and its `far` one, and on rooftops
    there is always at least one. Only a viewer who knows it sees a crossing as `Span.DANGEROUS`.

    Attributes:
        backdrop: The scenery that the setting asks for.
        district: That of the leading runner's roof. None where there are no roofs.
        debris: The 10-ft squares of it at the quarry's hand this round.
        detour: The feet that the way round any stretch costs.
    """

    title: str
    backdrop: str
    district: District | None
    start: int
    end: int
    places: dict[int, PlaceView]
    obstacles: tuple[Obstacle, ...]
    alleys: tuple[Alley, ...]
    debris: int
    detour: int
