"""The roofs that a fight is on: those that a chase was crossing, or those that the GM asks for."""

from msgspec import Struct

from rules.chase.pursuit import Pursuit
from rules.combat.field import SQUARE, Field, Roofs
from rules.events import Edited
from rules.play import Play
from rules.route.tables import STOREY, STOREYS, WEALTH, District, look_up


class RoofPlan(Struct, frozen=True, omit_defaults=True):
    """What the GM says of a duel's roofs. The rest stays as it is, or is rolled for the district."""

    district: District = District.LOWER
    storeys: int | None = None
    sloped: bool | None = None
    alley: int | None = None


def _alley(play: Play) -> int:
    return SQUARE * play.die(2, "duel alley")


def roofs_beneath(play: Play, chase: Pursuit, bands: list[int]) -> Roofs | None:
    """The roof that a chase has come to blows on, if any."""
    cast = play.scene.cast
    height = max(cast[who].height for who, runner in chase.runners.items() if runner.band in bands)
    return Roofs(height, _alley(play)) if height else None


def stage(play: Play, field: Field, plan: RoofPlan) -> None:
    """Put a fight on the roofs, or change those that it is on."""
    old = field.roofs
    storeys = max(1, look_up(STOREYS, play.die(20, "duel storeys") + WEALTH[plan.district].modifier))
    base = old or Roofs(STOREY * storeys, _alley(play), staged=True)
    field.roofs = roofs = Roofs(
        STOREY * plan.storeys if plan.storeys else base.height,
        plan.alley or base.alley,
        base.sloped if plan.sloped is None else plan.sloped,
        base.staged,
    )
    for who, fighter in field.fighters.items():
        character = play.scene.cast[who]
        if character.height or not old:
            number, feet = divmod(fighter.at, base.period)
            character.height, fighter.at = roofs.height, number * roofs.period + feet
    play.emit(Edited())
