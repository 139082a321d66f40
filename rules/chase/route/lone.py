"""The rooftop tables with no chase: a skyline to prepare, and one alley to cross."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import structs

from rules.chase.layer import RUN
from rules.chase.route.actions import skilled
from rules.chase.route.layer import SpeedChase
from rules.chase.route.locations import LADDERS, ROOFTOPS
from rules.chase.route.plans import Means
from rules.chase.route.route import SEEDS, Route
from rules.chase.route.stretches import Alley
from rules.chase.route.tables import Pace
from rules.core.cast import enter
from rules.core.choices import Entry, Offer
from rules.core.districts import District
from rules.core.offers import offers, take
from rules.core.play import Play
from rules.core.player_actions import narrate
from rules.core.sheet import Sheet
from rules.core.sides import Side


def roll_skyline(play: Play, district: District, toward: District | None, alleys: int) -> Route:
    """The first alleys of the route that a chase started from its seed will have."""
    route = Route(ROOFTOPS, play.die(SEEDS, "route"), district, toward)
    while len(route.alleys) < alleys:
        route.lay(play.dice, route.laid, LADDERS.of(play.scene))
    return route


def way_key(open_keys: list[str], means: Means | None, pace: Pace | None) -> str:
    """The offer that a way and a pace name. A pace alone means the crossing, or else the hook."""
    if means is None and pace is None:
        return RUN.key
    means = means or (Means.CROSSING if any(k.startswith(Means.CROSSING) for k in open_keys) else Means.HOOK)
    paced = means in (Means.CROSSING, Means.HOOK) and means not in open_keys
    return f"{means}.{pace or Pace.NORMAL}" if paced else means.value


class LoneCrossing(NamedTuple):
    """An alley as everyone found it, and whether the way asked for was there."""

    alley: Alley
    as_asked: bool


def cross_one_alley(
    play: Play, sheet: Sheet, district: District, means: Means | None, pace: Pace | None, entry: Entry
) -> LoneCrossing:
    """In an empty scene, roll an alley and have someone try it. A bonus given stands for any skill."""
    if entry.bonus is not None:
        sheet = structs.replace(sheet, bonuses={**sheet.bonuses, **skilled(entry.bonus)})
    chase = SpeedChase(route=Route(ROOFTOPS, play.die(SEEDS, "route"), district), party=Side.FLEEING)
    chase.begin(play)
    runner = enter(play, structs.replace(sheet, fly=None, speed=sheet.speed or None), player=play.by)
    alley = chase.route.alleys[0]
    chase.put(runner, alley.start)
    chase.settle(play)
    play.events.clear()
    open_ = {offer.key: offer for offer in offers(play.scene, runner)}
    key = way_key(list(open_), means, pace)
    narrate(play, runner, entry)
    take(play, runner, open_[key] if key in open_ and key != RUN.key else _likeliest(open_.values()), entry)
    return LoneCrossing(alley.known_to(None), key in open_)


def _likeliest(found: Iterable[Offer]) -> Offer:
    """The surest way over. With nobody to outrun, Run would go round, which is not what was asked."""
    over = (offer for offer in found if offer.key.startswith((Means.CROSSING, Means.JUMP, Means.HOOK)))
    return max(over, key=lambda offer: offer.odds() if offer.odds else 1)
