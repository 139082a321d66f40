"""Jumping a gap, catching its edge, and pulling up. A chase and a fight both use these plans."""

from rules.core.character import Character
from rules.core.choices import Test
from rules.core.plans import DROP, End, Harm, Plan, Roll
from rules.core.sheet import Stat, System

JUMP = "jump"
CLEAR_MISS = 5
CATCH = Test("catch hold", (Stat.REFLEX,), 15, own_dcs=((System.PF1, 20), (System.PF2E, 15)))
LANDING = Test("landing", (Stat.JUMP, Stat.TUMBLE), 15)
CLIMB_UP = Test("pull up", (Stat.CLIMB,), 15)
PULL_UP = Roll(CLIMB_UP, End.ACROSS, ((1, End.STALLED), (CLEAR_MISS, End.FALLEN)))


def leap(test: Test, landed: Plan, caught: Plan) -> Roll:
    """A near miss allows a Reflex save to catch hold; anything worse is a fall."""
    return Roll(test, landed, ((1, Roll(CATCH, caught, ((1, End.FALLEN),))), (CLEAR_MISS, End.FALLEN)))


def _dropping(storeys: int, then: End) -> Plan:
    """The damage of a deliberate drop, of which one die is nonlethal."""
    return Harm(storeys - 1, 6, DROP, False, Harm(1, 6, DROP, True, then)) if storeys > 0 else then


def jump(width: int, rise: int = 0, *, mounted: bool = False) -> Roll:
    """A running jump, to a far side that is `rise` storeys higher.

    Going down, a good landing takes off a storey, and one who only catches the edge has dropped the whole
    way. A rider jumps with the mount's legs and their own Ride, and a mount catches hold of nothing.
    """
    if mounted:
        test = Test(JUMP, (Stat.RIDE,), width, run_up=True)
        return Roll(test, _dropping(-rise, End.ACROSS), ((1, End.FALLEN),))
    landed: Plan = End.HANGING_FAR if rise > 0 else End.ACROSS
    if rise < 0:
        landed = Roll(LANDING, _dropping(-rise - 1, End.ACROSS), ((1, _dropping(-rise, End.ACROSS)),))
    return leap(
        Test(JUMP, (Stat.JUMP,), width, run_up=True, leap=True), landed, _dropping(-rise, End.HANGING_FAR)
    )


def could_be_felled(character: Character, dice: int) -> bool:
    """Whether so many d6 could put a character down. With hit points unknown, any more than one might."""
    hp = character.hp
    return dice > 1 if hp is None else dice > 0 and dice * 6 >= hp - character.nonlethal
