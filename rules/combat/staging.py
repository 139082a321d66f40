"""The roofs that a fight is on: those that a chase was crossing, or those that the GM asks for."""

from msgspec import Struct

from rules.chase.route.skyline import roll_roof
from rules.chase.route.state import SpeedChaseState
from rules.chase.route.tables import STOREY, District
from rules.chase.state import ChaseState, Side
from rules.combat.state import SQUARE, FightState, Roofs
from rules.core.character import Character
from rules.core.events import Edited
from rules.core.play import Play

WIDEST = 30


class RoofPlan(Struct, frozen=True, omit_defaults=True):
    """What the GM says of a duel's roofs. The rest stays as it is, or is rolled for the district."""

    district: District = District.LOWER
    storeys: int | None = None
    sloped: bool | None = None
    alley: int | None = None


def roofs_beneath(play: Play, chase: ChaseState, bands: list[int]) -> Roofs | None:
    """Roofs like the one that a chase has come to blows on, if any, with the alley that lay ahead."""
    if not isinstance(chase, SpeedChaseState):
        return None
    for who, runner in chase.runners.items():
        roof = chase.roof_under(play.scene.cast[who])
        if roof and runner.side is Side.FLEEING and runner.band in bands:
            ahead = (alley.length for alley in chase.route.alleys if alley.start >= chase.places[who].at)
            return Roofs(roof.height, min(next(ahead, SQUARE), WIDEST), roof.sloped)
    return None


def take_over(fight: FightState, chase: ChaseState, character: Character) -> None:
    """Bring a new fighter's footing over from a route. One who hung from an eave hangs there still."""
    if isinstance(chase, SpeedChaseState):
        place = chase.places[character.id]
        fight.fighters[character.id].hanging = bool(place.hanging and fight.roof_under(character))
        place.hanging = None


def keep_level(fight: FightState, chase: ChaseState, character: Character) -> None:
    """Tell a route whether a fighter is on the roofs, so that those still closing make for their level."""
    if isinstance(chase, SpeedChaseState) and chase.route.alleys and fight.roofs:
        chase.places[character.id].below = not character.height


def give_back(fight: FightState, chase: ChaseState, character: Character, *, hanging: bool) -> None:
    """Return one who has left the fight to the footing that their chase has."""
    keep_level(fight, chase, character)
    if fight.roofs and fight.roofs.staged:
        character.height = 0
    if isinstance(chase, SpeedChaseState):
        chase.shift(character, chase.places[character.id].at)
        chase.places[character.id].hanging = character.height if hanging and character.height else None


def stage(play: Play, fight: FightState, plan: RoofPlan) -> None:
    """Put a fight on the roofs, or change those that it is on."""
    old = fight.roofs
    base = old or Roofs(roll_roof(play.die, plan.district).height, SQUARE * play.die(2, "alley"), staged=True)
    fight.roofs = roofs = Roofs(
        STOREY * plan.storeys if plan.storeys else base.height,
        plan.alley or base.alley,
        base.sloped if plan.sloped is None else plan.sloped,
        base.staged,
    )
    for who, fighter in fight.fighters.items():
        character = play.scene.cast[who]
        if character.height or not old:
            number, feet = divmod(fighter.at, base.period)
            character.height, fighter.at = roofs.height, number * roofs.period + feet
    play.emit(Edited())
