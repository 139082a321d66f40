"""Moving in a fight. A turn is two moves, or one move and then anything else."""

from collections.abc import Iterator
from functools import partial

from rules.combat.events import Heading, Stepped
from rules.combat.state import RIDGE, SQUARE, FightState
from rules.core.character import Character, Flight
from rules.core.choices import Entry, Instinct, Offer
from rules.core.errors import RuleError
from rules.core.events import SettingOff
from rules.core.movement import speed
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.turns import whose_turn


def feet_left(scene: Scene, fight: FightState, character: Character) -> int:
    """How far a fighter can still go this turn."""
    return speed(scene, character) * (1 if fight.fighters[character.id].moved else 2)


def toward(
    scene: Scene, fight: FightState, character: Character, foe: Character, instinct: Instinct | None = None
) -> Iterator[Offer]:
    """Closing on a foe, as far as there is a way."""
    if not fight.in_reach(character, foe) and (needed := _feet_to(fight, character, foe)):
        yield _offer(scene, fight, character, Heading.TOWARD, "Close in", needed, foe, instinct)


def away(
    scene: Scene,
    fight: FightState,
    character: Character,
    foe: Character | None,
    instinct: Instinct | None = None,
) -> Iterator[Offer]:
    """Getting away from a foe, as far as there is a way."""
    if room := fight.room(character, fight.way_from(character, foe), feet_left(scene, fight, character)):
        yield _offer(scene, fight, character, Heading.AWAY, "Move away", room, foe, instinct)


def up(scene: Scene, fight: FightState, character: Character) -> Iterator[Offer]:
    """Stepping back from the edge, which on a slope is toward the high ground."""
    if (roofs := fight.roof_under(character)) and (room := RIDGE - fight.fighters[character.id].edge) > 0:
        label = "Up the slope" if roofs.sloped else "Back from edge"
        yield _offer(scene, fight, character, Heading.UP, label, room, None, None)


def down(scene: Scene, fight: FightState, character: Character) -> Iterator[Offer]:
    """Stepping toward the edge."""
    if fight.roof_under(character) and (room := fight.fighters[character.id].edge):
        yield _offer(scene, fight, character, Heading.DOWN, "Toward edge", room, None, None)


def _feet_to(fight: FightState, character: Character, foe: Character) -> int:
    if fight.same_footing(character, foe):
        return fight.distance(character, foe)
    along = abs(fight.fighters[character.id].at - fight.fighters[foe.id].at)
    return fight.room(character, -fight.way_from(character, foe), along)


def _offer(
    scene: Scene,
    fight: FightState,
    character: Character,
    heading: Heading,
    label: str,
    room: int,
    foe: Character | None,
    instinct: Instinct | None,
) -> Offer:
    """A move is free on the fighter's own turn, and ends it only if it leaves them nothing."""
    most = min(room, feet_left(scene, fight, character))
    usual = most if foe or heading is Heading.AWAY else min(most, SQUARE)
    ends = fight.fighters[character.id].moved or usual > speed(scene, character)
    note = f"{usual} ft, " + ("which ends your turn." if ends else "and your turn goes on.")
    do = partial(_move, fight, heading, foe, usual, most)
    return Offer(heading, label, do, free=whose_turn(scene) is character, instinct=instinct, note=note)


def _move(
    fight: FightState,
    heading: Heading,
    foe: Character | None,
    usual: int,
    most: int,
    play: Play,
    character: Character,
    entry: Entry,
) -> None:
    fighter, feet = fight.fighters[character.id], entry.feet or usual
    if feet > most:
        raise RuleError(f"{character.name} can move {most} ft that way this turn, and no more.")
    character.acted = fighter.moved or feet > speed(play.scene, character)
    fighter.moved = True
    if character.acted:
        play.emit(SettingOff(who=character.id))
    if not character.mobile:
        return
    if heading is Heading.AWAY:
        fight.shift(character, fight.way_from(character, foe), feet)
    elif foe:
        approach(fight, character, foe, feet)
    else:
        fighter.edge += feet if heading is Heading.UP else -feet
    play.emit(Stepped(heading, feet, who=character.id))


def approach(fight: FightState, character: Character, foe: Character, feet: int) -> None:
    """Bring a fighter some feet nearer a foe. On a slope, they keep what high ground is within reach."""
    ours, theirs = fight.fighters[character.id], fight.fighters[foe.id]
    if fight.same_footing(character, foe):
        beside = max(theirs.edge - SQUARE, min(ours.edge, theirs.edge + SQUARE))
        ours.edge += max(-feet, min(feet, beside - ours.edge))
    fight.shift(character, -fight.way_from(character, foe), min(feet, abs(ours.at - theirs.at)))
    if character.flight is not Flight.GROUND:
        character.height += max(-feet, min(feet, foe.height - character.height))
