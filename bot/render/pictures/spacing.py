"""Where to draw runners on a route: as far apart as the card says, and on the right side of each stretch.

A move can end with an alley cleared and the feet across it still to cover, or with ground owed. The card's
one distance takes those in, so a runner's place on the route is not quite where they belong in the picture.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rules.chase.route.stretches import Stretch
from rules.chase.route.views import PlaceView, RouteView
from rules.core.position import FARTHEST
from rules.core.sides import Side


class _Room(NamedTuple):
    """The clear ground, or the roof, that a runner is on."""

    start: int
    end: int

    def nearest(self, feet: int) -> int:
        """The point in it that is closest to another."""
        return min(max(feet, self.start), self.end)


def spots_on(route: RouteView, band: Sequence[int]) -> dict[int, int]:
    """The feet along the route at which to draw each of a band."""
    parts = route.standing.runners
    stretches: list[Stretch] = [*route.alleys, *route.obstacles]
    places = {who: route.places[who] for who in band if who in route.places}
    rooms = {who: _room(place, stretches) for who, place in places.items()}
    spots = {who: rooms[who].nearest(place.at) for who, place in places.items()}
    quarry = [who for who in places if parts[who].side is Side.FLEEING]
    if not quarry:
        return spots
    pursuers = [who for who in places if who not in quarry]
    rear = min(spots[who] for who in quarry)
    crossed = (spots[who] + parts[who].gap for who in pursuers if spots[who] > places[who].at)
    onward = max(0, max(crossed, default=rear) - rear)
    spots |= {who: rooms[who].nearest(spots[who] + onward) for who in quarry}
    rear = min(spots[who] for who in quarry)
    # A gap of nothing may be someone who has drawn level or gone by, and they stay where they are.
    return spots | {who: rooms[who].nearest(rear - parts[who].gap) for who in pursuers if parts[who].gap}


def _room(place: PlaceView, stretches: Sequence[Stretch]) -> _Room:
    at = place.at
    if place.below or place.hanging:
        return _Room(at, at)
    at = next((s.end for s in stretches if s.start <= at < s.end == place.cleared), at)
    if any(s.start < at < s.end for s in stretches):
        return _Room(at, at)
    behind, ahead = (s.end for s in stretches if s.end <= at), (s.start for s in stretches if s.start >= at)
    return _Room(max(behind, default=-FARTHEST), min(ahead, default=max(at, FARTHEST)))
