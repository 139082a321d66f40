"""The ways past a pit, a chasm and unsure footing, over an alley by jumping, and round anything."""

from functools import lru_cache

from rules.chase.route.plans import End, Harm, Incident, Mark, Means, Pay, Plan, Roll, Way
from rules.chase.route.stretches import UNSURE, Ground, Obstacle
from rules.chase.route.tables import FULL_ROUND
from rules.core.choices import Test
from rules.core.sheet import Stat

CLEAR_MISS = 5
CATCH = Test("catch hold", (Stat.REFLEX,), 15)
LANDING = Test("landing", (Stat.JUMP, Stat.TUMBLE), 15)
CHASM = Test("chasm", (Stat.JUMP, Stat.REFLEX), 15)
CLIMB_UP = Test("pull up", (Stat.CLIMB,), 15)
PULL_UP = Way(
    Means.THROUGH,
    "Pull up",
    Roll(CLIMB_UP, End.ACROSS, ((1, End.STALLED), (CLEAR_MISS, End.FALLEN))),
    CLIMB_UP,
)
JUMP, FOOTING, HURDLE = "jump", "footing", "hurdle"
HIGHEST_JUMP = 1

CACHED = 4096


def jump_modifier(speed: int) -> int:
    """What speed does to Jump checks: −6 for each 10 ft under 30, and +4 for each 10 ft over."""
    return 4 * ((speed - 30) // 10) if speed >= 30 else -6 * ((30 - speed) // 10)


def leap(test: Test, landed: Plan, caught: Plan) -> Roll:
    """A jump. A near miss allows a Reflex save to catch hold; anything worse is a fall."""
    return Roll(test, landed, ((1, Roll(CATCH, caught, ((1, End.FALLEN),))), (CLEAR_MISS, End.FALLEN)))


def _drop(storeys: int) -> Plan:
    """Jumping down. The first die is nonlethal, and a good landing takes off a storey."""

    def damage(dice: int) -> Plan:
        bruised = Harm(1, 6, "drop", True, End.ACROSS)
        return Harm(dice - 1, 6, "drop", False, bruised) if dice else End.ACROSS

    return Roll(LANDING, damage(storeys - 1), ((1, damage(storeys)),))


@lru_cache(CACHED)
def jump(width: int, rise: int = 0) -> Way:
    """A running jump, to a far side that is `rise` storeys higher."""
    test = Test(JUMP, (Stat.JUMP,), width)
    landed, landing = End.ACROSS, ""
    perils = f"Miss by 1–4: Reflex DC {CATCH.dc} to catch the edge. By 5 or more: fall {{drop}} ft."
    if rise > 0:
        landed, landing = End.HANGING_FAR, f"You land on the wall: a move action and Climb DC {CLIMB_UP.dc}. "
    elif rise < 0:
        landing = f"You drop for {-rise}d6, one die less with Jump or Tumble DC {LANDING.dc}. "
    plan = leap(test, _drop(-rise) if rise < 0 else landed, End.HANGING_FAR)
    return Way(Means.JUMP, "Jump", plan, test, perils=landing + perils)


@lru_cache(CACHED)
def way_round(detour: int) -> Way:
    """The slow way, which takes no check."""
    return Way(Means.ROUND, "Go round", Pay(detour, End.ACROSS), extra=detour)


@lru_cache(CACHED)
def _unsure(test: Test, speed: int) -> Way:
    stumble = Mark(Incident.STUMBLED, Pay(speed, End.ACROSS))
    plan = Roll(test, End.ACROSS, ((1, stumble), (CLEAR_MISS, Pay(FULL_ROUND * speed, End.SPRAWLED_FAR))))
    perils = "Miss by 1–4: lose a move action. By 5 or more: lose a round, prone."
    return Way(Means.THROUGH, "Vault" if test.purpose == HURDLE else "Dash over", plan, test, perils=perils)


_OVER_CHASM = Way(
    Means.JUMP, "Jump", Roll(CHASM, End.ACROSS, ((1, End.FALLEN),)), CHASM, perils="Miss: fall {drop} ft."
)


def ways_past(obstacle: Obstacle, speed: int) -> tuple[Way, ...]:
    """The direct ways past an obstacle that stops a runner. A squeeze that is too tight has none."""
    if obstacle.kind in UNSURE:
        purpose = HURDLE if obstacle.kind is Ground.HURDLE else FOOTING
        return (_unsure(Test(purpose, obstacle.skills, obstacle.dc), speed),)
    if obstacle.kind is Ground.GAP:
        return (jump(obstacle.length),)
    return (_OVER_CHASM,) if obstacle.kind is Ground.CHASM else ()
