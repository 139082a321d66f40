"""Fighting on roofs: sliding, going over the edge, pulling up, and getting up there."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from rules.combat.duel_roofs import ROOF_LENGTH, Roofs
from rules.combat.events import ChangedLevel, Slid
from rules.combat.state import FightState
from rules.core.character import Character
from rules.core.checks import check
from rules.core.choices import Entry, Instinct, Offer, Test
from rules.core.districts import STOREY, District, roll_building
from rules.core.events import Edited, Modifier
from rules.core.harm import drop
from rules.core.jumps import CLEAR_MISS, CLIMB_UP, PULL_UP
from rules.core.plans import Attempt, End
from rules.core.play import Play
from rules.core.position import FIRST_EDGE, SQUARE
from rules.core.scene import Scene
from rules.core.sheet import Stat
from rules.core.terrain import roof_above, roof_under, terrain_under

FOOTING = Test("footing", (Stat.BALANCE,), 10)
SLIDE_DICE = (2, 6)
HIGH_GROUND = Modifier("high ground", 1)


class RoofPlan(Struct, frozen=True, omit_defaults=True):
    """What the GM says of a duel's roofs. The rest stays as it is, or is rolled for the district."""

    district: District = District.LOWER
    storeys: int | None = None
    sloped: bool | None = None
    alley: int | None = None


def take_to_the_roofs(play: Play, fight: FightState, plan: RoofPlan) -> None:
    """Put a fight on the roofs, or change those that it is on."""
    scene = play.scene
    fighters = [scene.cast[who] for who in fight.fighters]
    first = next((c for c in fighters if c.position.height), next(iter(fighters), None))
    along = first.position.along if first else ROOF_LENGTH // 2
    if not (fight.roofs or (first and roof_above(scene, first))):
        height = STOREY * roll_building(play.die, plan.district)[0]
        origin = min((c.position.along for c in fighters), default=along) - ROOF_LENGTH // 2
        fight.roofs = Roofs(height, SQUARE * play.die(2, "alley"), origin=origin)
    if first and not first.position.height:
        for character in fighters:
            go_up(scene, fight, character)
    terrain = terrain_under(scene, first) if first else fight.roofs
    if terrain:
        terrain.rebuild(play, along, plan.storeys, plan.sloped, plan.alley)
    play.emit(Edited())


def go_up(scene: Scene, fight: FightState, character: Character) -> None:
    """Stand a fighter on the roof above them."""
    position = character.position
    position.edge, position.hanging = FIRST_EDGE, None
    if fight.roofs:
        fight.roofs.lift(character)
    elif roof := roof_above(scene, character):
        position.height = roof.height


def steady(play: Play, fight: FightState, character: Character) -> None:
    """The round's check on a slope, for one who has yet to act. The helpless lie where they are."""
    fighter, position = fight.fighters[character.id], character.position
    if position.hanging is not None and character.helpless:
        drop(play, character)
    if fighter.steadied or position.hanging is not None:
        return
    if (roof := roof_under(play.scene, character)) and roof.sloped:
        fighter.steadied = True
        if not (character.acted or character.helpless or check(play, character, FOOTING)):
            feet = play.total(*SLIDE_DICE, "slide", character)
            play.emit(Slid(feet, who=character.id))
            force_down(play, character, feet)


def force_down(play: Play, character: Character, feet: int) -> None:
    """Send a fighter toward the edge, and over it if that is farther than the eave."""
    if feet > character.position.edge or character.position.hanging is not None:
        drop(play, character)
    else:
        character.position.edge -= feet


def _pull_up(play: Play, character: Character, entry: Entry) -> None:
    match Attempt(play, character, {CLIMB_UP.purpose: entry}).follow(PULL_UP):
        case End.ACROSS:
            character.position.hanging = None
            play.emit(ChangedLevel(up=True, who=character.id))
        case End.FALLEN:
            drop(play, character)


PULLING_UP = Offer(
    "climb",
    "Pull up",
    _pull_up,
    instinct=Instinct.STAND,
    test=CLIMB_UP,
    note=f"Miss by {CLEAR_MISS} or more, and you fall.",
)


def climb(
    scene: Scene, fight: FightState, character: Character, instinct: Instinct | None = None
) -> Iterator[Offer]:
    """Going between the roofs and the street."""
    if character.position.afoot and roof_above(scene, character):
        label = "Climb down" if character.position.height else "Climb up"
        yield Offer(
            "climb",
            label,
            partial(_climb, fight),
            instinct=instinct,
            note="It takes your turn, and no check.",
        )


def _climb(fight: FightState, play: Play, character: Character, entry: Entry) -> None:
    if character.position.height:
        character.position.height = 0
    else:
        go_up(play.scene, fight, character)
    play.emit(ChangedLevel(up=bool(character.position.height), who=character.id))
