"""Who can lay hands on whom, and getting nearer."""

from rules.core.character import Character
from rules.core.events import CrossedHazard
from rules.core.movement import speed, vehicle_of
from rules.core.play import Play
from rules.core.position import SQUARE, Flight
from rules.core.scene import Scene
from rules.core.signals import Walking
from rules.core.terrain import next_break, shift
from rules.core.turns import fighting


def distance(one: Character, other: Character) -> int:
    """The feet between two characters."""
    return one.position.distance(other.position)


def heading_to(one: Character, other: Character) -> int:
    """The way along the street from one character to another."""
    return 1 if other.position.along >= one.position.along else -1


def same_footing(scene: Scene, one: Character, other: Character) -> bool:
    """Whether one character could get to another with no leap or climb."""
    ours, theirs = one.position, other.position
    if ours.afoot and ours.height != theirs.height:
        return False
    if ours.along == theirs.along:
        return True
    ahead = next_break(scene, one, heading_to(one, other))
    return ahead is None or ahead.feet >= abs(theirs.along - ours.along)


def in_reach(scene: Scene, one: Character, other: Character) -> bool:
    """Whether one character is beside another, with nothing between."""
    return distance(one, other) <= SQUARE and same_footing(scene, one, other)


def why_apart(one: Character, other: Character) -> str:
    """Why a runner who has caught up with another is still not beside them, or nothing."""
    ours, theirs = one.position, other.position
    if ours.afoot and theirs.afoot and bool(ours.height) != bool(theirs.height):
        where, way = ("on the roofs", "up") if theirs.height else ("in the street", "down")
        return f"{other.name} is {where}. Climb {way} first."
    if ours.hanging is not None:
        return f"{one.name} is hanging from an edge. Pull up first."
    if ours.street != theirs.street or theirs.along - ours.along > SQUARE:
        return f"{other.name} has run on. Catch up first."
    if (feet := ours.depth_from(theirs)) > SQUARE:
        way = "in" if sum(theirs.within.values()) > sum(ours.within.values()) else "out"
        return f"{other.name} is {feet} ft farther {way}. Go after them first."
    return ""


def why_untouchable(scene: Scene, one: Character, other: Character) -> str:
    """Why one character could not touch another however near they were, or nothing."""
    if other.position.flight is Flight.HIGH and one.position.afoot:
        return f"{other.name} flies high, where only a flyer can follow."
    ours, theirs = vehicle_of(scene, one), vehicle_of(scene, other)
    if ours == theirs:
        return ""
    if theirs:
        return f"{other.name} is on a moving vehicle. Leap aboard first."
    return f"{one.name} is on a moving vehicle, and {other.name} is not. Get off it first."


def can_help(scene: Scene, helper: Character, other: Character) -> bool:
    """Whether a character can get to another and act, in one action. A fighter makes that move apart."""
    feet = distance(helper, other)
    near = feet <= SQUARE or (not fighting(scene, helper) and feet <= speed(scene, helper))
    return near and same_footing(scene, helper, other) and not why_untouchable(scene, helper, other)


def set_depth(play: Play, character: Character, hazard: str, feet: int | None) -> None:
    """Put a character so far inside a hazard, or with None outside it."""
    position = character.position
    was_inside, others = hazard in position.within, {k: f for k, f in position.within.items() if k != hazard}
    position.within = others if feet is None else others | {hazard: feet}
    if was_inside != (feet is not None):
        play.emit(CrossedHazard(hazard, not was_inside, who=character.id))


def approach(play: Play, character: Character, other: Character, feet: int) -> None:
    """Bring a character some feet nearer another. On a slope, they keep what high ground is within reach."""
    scene, ours, theirs = play.scene, character.position, other.position

    def nearer(now: int, goal: int) -> int:
        return now + max(-feet, min(feet, goal - now))

    if same_footing(scene, character, other):
        ours.edge = nearer(ours.edge, max(theirs.edge - SQUARE, min(ours.edge, theirs.edge + SQUARE)))
    shift(scene, character, heading_to(character, other), min(feet, abs(ours.along - theirs.along)))
    if not ours.afoot:
        ours.height = nearer(ours.height, theirs.height)
    for hazard in () if ours.height else ours.within | theirs.within:
        if (now := ours.within.get(hazard, 0)) != (goal := theirs.within.get(hazard, 0)):
            set_depth(play, character, hazard, nearer(now, goal) or None)


def step_up_to(play: Play, helper: Character, other: Character) -> None:
    """Make the move, if any, that helping someone takes."""
    if not in_reach(play.scene, helper, other):
        play.emit(Walking(who=helper.id))
        approach(play, helper, other, distance(helper, other))
