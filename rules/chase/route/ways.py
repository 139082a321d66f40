"""The ways past a pit, a chasm and unsure footing, over an alley by jumping, and round anything."""

from functools import lru_cache

from msgspec import structs

from rules.chase.route.plans import Incident, Means, Way
from rules.chase.route.stretches import UNSURE, Ground, Obstacle
from rules.chase.route.tables import FULL_ROUND
from rules.core.choices import Test
from rules.core.jumps import CATCH, CLEAR_MISS, CLIMB_UP, LANDING, PULL_UP, jump
from rules.core.plans import End, Mark, Pay, Roll
from rules.core.position import SQUARE
from rules.core.sheet import Stat, System
from rules.core.terms import DND35, Terms

CHASM = Test("chasm", (Stat.JUMP, Stat.REFLEX), 15, run_up=True)
WAY_ROUND = Test("way round", (Stat.SPOT, Stat.KNOWLEDGE_LOCAL, Stat.SURVIVAL), 12)
PULLING_UP = Way(Means.THROUGH, "Pull up", PULL_UP, CLIMB_UP)
FOOTING, HURDLE = "footing", "hurdle"
HIGHEST_JUMP = 1

CACHED = 4096
_RIDING = (Stat.RIDE,)
_MISS_AND_FALL = "Miss: fall {drop} ft."


@lru_cache(CACHED)
def jumping(width: int, rise: int = 0, *, mounted: bool = False, terms: Terms = DND35) -> Way:
    """A running jump, to a far side that is `rise` storeys higher."""
    plan, landing = jump(width, rise, mounted=mounted), ""
    perils = f"Miss by 1–4: {terms.words(CATCH)} to catch the edge. By 5 or more: fall {{drop}} ft."
    if rise > 0:
        landing = f"You land on the wall: a move action and {terms.words(CLIMB_UP)}. "
    elif rise < 0:
        harm = f"{-5 * rise} damage, 5" if terms.system is System.PF2E else f"{-rise}d6, one die"
        landing = f"You drop for {harm} less with {terms.words(LANDING)}. "
    return Way(Means.JUMP, "Jump", plan, plan.test, perils=_MISS_AND_FALL if mounted else landing + perils)


@lru_cache(CACHED)
def way_round(detour: int, *, rolled: bool = False) -> Way:
    """The slow way, which cannot hurt. If `rolled` for, it costs half as much or half as much again."""
    if not rolled:
        return Way(Means.ROUND, "Go round", Pay(detour, End.ACROSS), extra=detour)
    half = detour // (2 * SQUARE) * SQUARE
    plan = Roll(WAY_ROUND, Pay(detour - half, End.ACROSS), ((1, Pay(detour + half, End.ACROSS)),))
    return Way(Means.ROUND, "Go round", plan, WAY_ROUND, extra=detour)


@lru_cache(CACHED)
def _unsure(test: Test, speed: int) -> Way:
    stumble = Mark(Incident.STUMBLED, Pay(speed, End.ACROSS))
    plan = Roll(test, End.ACROSS, ((1, stumble), (CLEAR_MISS, Pay(FULL_ROUND * speed, End.SPRAWLED_FAR))))
    perils = "Miss by 1–4: lose a move action. By 5 or more: lose a round, prone."
    return Way(Means.THROUGH, "Vault" if test.purpose == HURDLE else "Dash over", plan, test, perils=perils)


@lru_cache(CACHED)
def _over_chasm(test: Test) -> Way:
    return Way(Means.JUMP, "Jump", Roll(test, End.ACROSS, ((1, End.FALLEN),)), test, perils=_MISS_AND_FALL)


def ways_past(obstacle: Obstacle, speed: int, *, mounted: bool, terms: Terms = DND35) -> tuple[Way, ...]:
    """The direct ways past an obstacle that stops a runner. A squeeze that is too tight has none.

    A rider meets it with the mount's legs, and their own Ride.
    """
    if obstacle.kind in UNSURE:
        purpose = HURDLE if obstacle.kind is Ground.HURDLE else FOOTING
        leaps = Stat.JUMP in obstacle.skills
        return (
            _unsure(Test(purpose, _RIDING if mounted else obstacle.skills, obstacle.dc, run_up=leaps), speed),
        )
    if obstacle.kind is Ground.GAP:
        return (jumping(obstacle.length, mounted=mounted, terms=terms),)
    if obstacle.kind is Ground.CHASM:
        return (_over_chasm(structs.replace(CHASM, stats=_RIDING) if mounted else CHASM),)
    return ()
