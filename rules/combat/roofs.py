"""Fighting on roofs: sliding, going over the edge, and getting from one roof to the next."""

from collections.abc import Iterator
from functools import partial

from rules.chase.route.ways import CATCH, CLEAR_MISS, CLIMB_UP, JUMP
from rules.combat.events import ChangedLevel, LeaptRoofs, LeftHanging, Slid
from rules.combat.moves import feet_left
from rules.combat.state import FIRST_EDGE, SQUARE, FightState, Roofs
from rules.core.character import Character, Flight
from rules.core.checks import chance, check
from rules.core.choices import Entry, Instinct, Offer, Test
from rules.core.events import Modifier
from rules.core.grapple import release
from rules.core.harm import fall, floor
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.sheet import Stat

FOOTING = Test("footing", (Stat.BALANCE,), 10)
SLIDE_DICE = (2, 6)
HIGH_GROUND = Modifier("high ground", 1)


def steady(play: Play, fight: FightState, character: Character) -> None:
    """The round's check on a slope, for one who has yet to act. The helpless lie where they are."""
    fighter, roofs = fight.fighters[character.id], fight.roof_under(character)
    if fighter.hanging and character.helpless:
        drop(play, fight, character)
    if not (roofs and roofs.sloped) or fighter.steadied or fighter.hanging:
        return
    fighter.steadied = True
    if not (character.acted or character.helpless or check(play, character, FOOTING)):
        feet = play.total(*SLIDE_DICE, "slide", character)
        play.emit(Slid(feet, who=character.id))
        force_down(play, fight, character, feet)


def force_down(play: Play, fight: FightState, character: Character, feet: int) -> None:
    """Send a fighter toward the edge, and over it if that is farther than the eave."""
    fighter = fight.fighters[character.id]
    if feet > fighter.edge or fighter.hanging:
        drop(play, fight, character)
    else:
        fighter.edge -= feet


def drop(play: Play, fight: FightState, character: Character) -> None:
    """A fall to the street."""
    feet, character.height = character.height, 0
    fight.fighters[character.id].hanging = False
    release(play.scene, character)
    fall(play, character, feet)
    floor(play, character)


def leap(
    scene: Scene,
    fight: FightState,
    character: Character,
    way: int,
    key: str,
    label: str,
    *,
    usual: bool = False,
) -> Iterator[Offer]:
    """Running to the end of the roof and jumping the alley. If `usual`, it is a default when safe enough."""
    if not (roofs := fight.roof_under(character)):
        return
    needed, left = fight.room(character, way, roofs.period) + roofs.alley, feet_left(scene, fight, character)
    test = Test(JUMP, (Stat.JUMP,), roofs.alley)
    too_far = f"The next roof is {needed} ft off, and {character.name} can go {left} ft. Move nearer first."
    safe = usual and chance(scene, character, test) >= (0.5 if character.player is None else 1)
    yield Offer(
        key,
        label,
        partial(_leap, fight, roofs, way, test),
        instinct=Instinct.RUN if safe else None,
        test=test,
        note=f"Over a {roofs.alley}-ft alley, with a {character.height}-ft drop.",
        barred=too_far if needed > left else "",
    )


def _leap(
    fight: FightState, roofs: Roofs, way: int, test: Test, play: Play, character: Character, entry: Entry
) -> None:
    fighter = fight.fighters[character.id]
    fight.shift(character, way, roofs.period)
    result = check(play, character, test, entry)
    if result:
        fighter.at += way * (roofs.alley + SQUARE)
        play.emit(LeaptRoofs(who=character.id))
    elif result.missed_by < CLEAR_MISS and check(play, character, CATCH):
        fighter.at += way * roofs.alley
        fighter.hanging = True
        play.emit(LeftHanging(who=character.id))
    else:
        drop(play, fight, character)


def pulling_up(fight: FightState) -> Offer:
    """The one way on for a fighter who hangs from an eave."""
    note = f"Miss by {CLEAR_MISS} or more, and you fall."
    return Offer(
        "climb", "Pull up", partial(_pull_up, fight), instinct=Instinct.STAND, test=CLIMB_UP, note=note
    )


def _pull_up(fight: FightState, play: Play, character: Character, entry: Entry) -> None:
    result = check(play, character, CLIMB_UP, entry)
    if result:
        fight.fighters[character.id].hanging = False
        play.emit(ChangedLevel(up=True, who=character.id))
    elif result.missed_by >= CLEAR_MISS:
        drop(play, fight, character)


def climb(fight: FightState, character: Character, instinct: Instinct | None = None) -> Iterator[Offer]:
    """Going between the roofs and the street."""
    if fight.roofs and character.flight is Flight.GROUND:
        label = "Climb down" if character.height else "Climb up"
        do = partial(_climb, fight, fight.roofs)
        yield Offer("climb", label, do, instinct=instinct, note="It takes your turn, and no check.")


def _climb(fight: FightState, roofs: Roofs, play: Play, character: Character, entry: Entry) -> None:
    fighter = fight.fighters[character.id]
    character.height = 0 if character.height else roofs.height
    fighter.edge = FIRST_EDGE
    play.emit(ChangedLevel(up=bool(character.height), who=character.id))
