"""The ways over an alley: each kind of crossing at each pace, and the grappling hook."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from msgspec import structs

from rules.chase.route.plans import Incident, Means, Way
from rules.chase.route.skyline import LINE_DCS
from rules.chase.route.stretches import Alley, Crossing, Repair
from rules.chase.route.tables import BRIDGES, MOVE_ACTION, PASSAGES, STANDARD_ACTION, Pace, Span, hook_dc
from rules.chase.route.ways import CACHED, HIGHEST_JUMP, jumping
from rules.core.choices import Test
from rules.core.jumps import CATCH, CLEAR_MISS, leap
from rules.core.plans import End, Harm, Mark, Pay, Plan, Roll
from rules.core.sheet import Stat
from rules.core.terms import DND35, Terms

BAD_MISS = 10
SPOT = Test("spot", (Stat.SPOT,), 15)
MOVE_LADDER = Test("move ladder", (Stat.CLIMB,), 5)
MAKESHIFT_SAVE, DANGEROUS_SAVE = 20, 25
LINE_BONUS_DIE = 3
GUARDS_BONUS = 5
CROSS, LINE, REACH_LINE, HOOK = "cross", "line", "reach line", "hook"
LADDER, STAIRS, BRIDGE = "ladder", "stairs", "bridge"


class Approach(NamedTuple):
    """What the ways over an alley depend on, besides the crossing itself.

    Attributes:
        checks: The successes that the runner still needs.
        on_line: They have caught the clothesline already.
        key: They carry a Keeper's key.
    """

    width: int
    rise: int
    speed: int
    checks: int = 1
    on_line: bool = False
    key: bool = False
    terms: Terms = DND35


def _terms(span: Span, pace: Pace, purpose: str, approach: Approach) -> tuple[Test, int]:
    """The check for a crossing at a pace, and the feet that it costs beyond its width."""
    dc, share = PASSAGES[span].at(pace)
    return Test(purpose, PASSAGES[span].skills, dc), ceil(approach.width / share) - approach.width


def _traverse(step: Callable[[Plan], Plan], extra: int, approach: Approach) -> Plan:
    """As many successful steps as the span asks for, and then the feet that its pace costs."""
    plan = step(Pay(extra, End.ACROSS))
    for _ in range(approach.checks - 1):
        plan = step(Mark(Incident.HEADWAY, plan))
    return plan


def _plainly(test: Test, might_be: Sequence[int] = ()) -> Callable[[Plan], Roll]:
    """The general rule: a miss is no progress, and a bad one calls for a second check against falling."""
    again = Roll(test, Mark(Incident.NEAR_THING, End.STALLED), ((1, End.FALLEN),), might_be=might_be)
    return lambda onward: Roll(test, onward, ((1, End.STALLED), (BAD_MISS, again)), might_be=might_be)


_PLAIN_PERILS = f"Miss: no progress. By {BAD_MISS} or more: pass a second check, or fall {{drop}} ft."


def _collapse(save: int, *, secret: bool, failed: tuple[tuple[int, Plan], ...] = ((1, End.FALLEN),)) -> Plan:
    test = structs.replace(CATCH, dc=save, secret_dc=secret)
    return Mark(Incident.COLLAPSED, Roll(test, End.HANGING_NEAR, failed))


def _sound(pace: Pace, approach: Approach) -> Plan:
    """A makeshift crossing. It shows no DC, or a dangerous one would stand out by hiding its own."""
    test, extra = _terms(Span.MAKESHIFT, pace, CROSS, approach)
    test = structs.replace(test, secret_dc=True)
    failed = ((1, End.STALLED), (BAD_MISS, _collapse(MAKESHIFT_SAVE, secret=True)))
    return _traverse(lambda onward: Roll(test, onward, failed), extra, approach)


def _unsound(pace: Pace, approach: Approach, *, exposed: bool) -> Plan:
    """A dangerous crossing. Any result that a makeshift one would not have given exposes it."""
    test, extra = _terms(Span.DANGEROUS, pace, CROSS, approach)
    collapse = _collapse(DANGEROUS_SAVE, secret=False)
    failed: tuple[tuple[int, Plan], ...] = ((1, End.STALLED), (CLEAR_MISS, collapse))
    if not exposed:
        breaks_either = BAD_MISS + test.dc - PASSAGES[Span.MAKESHIFT].at(pace)[0]
        fells_either = 1 + DANGEROUS_SAVE - MAKESHIFT_SAVE
        falls = ((1, Mark(Incident.EXPOSED, End.FALLEN)), (fells_either, End.FALLEN))
        failed = (
            *((margin, Mark(Incident.EXPOSED, plan)) for margin, plan in failed),
            (breaks_either, _collapse(DANGEROUS_SAVE, secret=True, failed=falls)),
        )
        test = structs.replace(test, secret_dc=True)
    return _traverse(lambda onward: Roll(test, onward, failed), extra, approach)


def _rickety_perils(margin: int, save: int, terms: Terms) -> str:
    saving = terms.words(Test("", (Stat.REFLEX,), save))
    return f"Miss: no progress. By {margin} or more it breaks: {saving}, or fall {{drop}} ft."


def _if_sound(terms: Terms) -> str:
    return "These hold if it is sound. " + _rickety_perils(BAD_MISS, MAKESHIFT_SAVE, terms)


def _rickety(crossing: Crossing, pace: Pace, approach: Approach, means: Means) -> Way:
    name = "Rope" if means is Means.HOOK else "Makeshift"
    test, extra = _terms(crossing.span, pace, CROSS, approach)
    unsound = _unsound(pace, approach, exposed=crossing.exposed)
    if crossing.span is Span.MAKESHIFT:
        return Way(means, name, _sound(pace, approach), test, extra, _if_sound(approach.terms), pace, unsound)
    perils = "It is not sound. " + _rickety_perils(CLEAR_MISS, DANGEROUS_SAVE, approach.terms)
    return Way(means, name, unsound, test, extra, perils, pace)


def _clothesline(crossing: Crossing, pace: Pace, approach: Approach) -> Way:
    test, extra = _terms(Span.CLOTHESLINE, pace, LINE, approach)
    if approach.on_line:
        plan = _traverse(_plainly(test), extra, approach)
        return Way(Means.CROSSING, "Clothesline", plan, test, extra, _PLAIN_PERILS, pace)
    eased = range(test.dc - LINE_BONUS_DIE, test.dc)
    caught = Mark(Incident.CAUGHT_LINE, _traverse(_plainly(test, eased), extra, approach))
    reach = leap(
        Test(REACH_LINE, (Stat.JUMP,), crossing.line_dc, secret_dc=True, run_up=True), caught, caught
    )
    perils = f"First a jump to the line, at a hidden DC; then +1d{LINE_BONUS_DIE} on it. {_PLAIN_PERILS}"
    return Way(Means.CROSSING, "Clothesline", reach._replace(might_be=LINE_DCS), test, extra, perils, pace)


def _ladder(crossing: Crossing, pace: Pace, approach: Approach) -> Way:
    test, extra = _terms(Span.LADDER, pace, LADDER, approach)
    plan, perils = _traverse(_plainly(test), extra, approach), _PLAIN_PERILS
    if crossing.repair is Repair.STOWED:
        failed = ((1, End.STALLED), (CLEAR_MISS, Mark(Incident.LADDER_LOST, End.STALLED)))
        plan = Pay(approach.speed, Roll(MOVE_LADDER, Mark(Incident.LADDER_PLACED, plan), failed))
        extra += approach.speed
        moving = approach.terms.words(MOVE_LADDER)
        perils = f"First move it: {moving}, and a miss by {CLEAR_MISS} loses it. {perils}"
    return Way(Means.CROSSING, "Ladder", plan, test, extra, perils, pace)


def _stairs(pace: Pace, approach: Approach) -> Way:
    test, extra = _terms(Span.STAIRS, pace, STAIRS, approach)
    storeys = max(1, abs(approach.rise))
    foot = Pay(approach.speed, End.SPRAWLED_NEAR if approach.rise > 0 else End.SPRAWLED_FAR)
    failed = (
        (1, Harm(storeys, 6, "stairs", True, foot)),
        (BAD_MISS, Mark(Incident.CLATTERED, Harm(storeys, 8, "stairs", True, foot))),
    )
    plan = _traverse(lambda onward: Roll(test, onward, failed) if test.dc else onward, extra, approach)
    perils = f"Miss: prone at the foot, {storeys}d6 nonlethal. By {BAD_MISS} or more: d8s, and a din."
    taken = Mark(Incident.STAIRS_TAKEN, plan)
    return Way(Means.CROSSING, "Stairs", taken, test if test.dc else None, extra, perils, pace)


def _bridge(crossing: Crossing, approach: Approach) -> Iterator[Way]:
    lowered = Mark(Incident.BRIDGE_LOWERED, End.ACROSS)
    if crossing.repair is Repair.READY:
        yield Way(Means.CROSSING, "Bridge", End.ACROSS)
    elif approach.key:
        work = MOVE_ACTION * approach.speed
        yield Way(Means.CROSSING, "Unlock", Pay(work, lowered), extra=work)
    else:
        failed = ((1, End.STALLED), (BAD_MISS, Mark(Incident.BRIDGE_JAMMED, End.STALLED)))
        perils = f"Miss: no progress. By {BAD_MISS} or more: the works break, for everyone."
        for pace in Pace:
            dc, actions = PASSAGES[crossing.span].at(pace)
            test, work = Test(BRIDGE, PASSAGES[crossing.span].skills, dc), ceil(actions * approach.speed)
            yield Way(
                Means.CROSSING, "Bridge", Pay(work, Roll(test, lowered, failed)), test, work, perils, pace
            )


@lru_cache(CACHED)
def _over(crossing: Crossing, approach: Approach, means: Means) -> tuple[Way, ...]:
    if crossing.span in BRIDGES:
        return tuple(_bridge(crossing, approach))
    match crossing.span:
        case Span.CLOTHESLINE:
            return tuple(_clothesline(crossing, pace, approach) for pace in Pace)
        case Span.LADDER:
            return tuple(_ladder(crossing, pace, approach) for pace in Pace)
        case Span.STAIRS:
            return tuple(_stairs(pace, approach) for pace in Pace)
        case _:
            return tuple(_rickety(crossing, pace, approach, means) for pace in Pace)


def _hook(pace: Pace, approach: Approach) -> Way:
    """Throwing a hook, in secret, and going over on its rope."""
    throw = Test(HOOK, (Stat.USE_ROPE,), hook_dc(approach.width))
    work = ceil(STANDARD_ACTION * approach.speed)
    failed = (
        (1, Mark(Incident.HOOK_FELL, End.STALLED)),
        (CLEAR_MISS, Mark(Incident.HOOK_LOOSE, _unsound(pace, approach, exposed=False))),
    )
    plan = Pay(work, Roll(throw, Mark(Incident.HOOK_SET, _sound(pace, approach)), failed, hidden=True))
    test, extra = _terms(Span.MAKESHIFT, pace, CROSS, approach)
    perils = (
        f"First {approach.terms.words(throw)}, rolled in secret: a miss by {CLEAR_MISS} or more only seems "
        f"to set the hook. {_if_sound(approach.terms)}"
    )
    return Way(Means.HOOK, "Hook", plan, test, work + extra, perils, pace)


@lru_cache(CACHED)
def _hooks(approach: Approach) -> tuple[Way, ...]:
    return tuple(_hook(pace, approach) for pace in Pace)


def ways_over(alley: Alley, approach: Approach) -> list[Way]:
    """The direct ways over an alley. A rope that is broken or known to be loose gives way to a new throw."""
    ways = [jumping(alley.length, alley.rise, terms=approach.terms)] if alley.rise <= HIGHEST_JUMP else []
    crossing, rope = alley.crossing, alley.rope
    if crossing and crossing.repair is not Repair.BROKEN:
        ways += _over(_bare(crossing), approach, Means.CROSSING)
    on_rope = Approach(approach.width, 0, approach.speed, terms=approach.terms)
    if rope and rope.repair is Repair.READY and not rope.exposed:
        return [*ways, *_over(_bare(rope), on_rope, Means.HOOK)]
    return [*ways, *_hooks(on_rope)]


def _bare(crossing: Crossing) -> Crossing:
    """A crossing without what makes no difference to its ways, so that like ones share a cache entry."""
    return Crossing(crossing.span, crossing.repair, crossing.exposed, crossing.line_dc)
