"""What each choice of a round does to the gaps, and what the gaps are worth to the party."""

from collections.abc import Callable, Iterable, Mapping
from math import exp, prod
from typing import NamedTuple, TypeAlias

from rules.chase.moments.catalogue import Tack
from rules.chase.state import ChaseState
from rules.core.position import SQUARE
from rules.core.scene import Scene
from rules.core.sides import Side

Gaps: TypeAlias = Mapping[int, int]

SHORTCUT, HINDRANCE, NEAREST = 40, 20, 10
QUARRY_DC = 10
MANY_HANDS = 10
FLIGHT_LEAD, LONGER_LEAD = 60, 20
USUAL_PARTY, _FEWEST = 4, 2
_HORIZON = 6
_CLOSING = 0.4  # of their speed, in a usual round
_TACKLE, _NEARLY = 0.5, 0.35  # the chance of a catch from contact, and from just short of it


class Swing(NamedTuple):
    """The feet that a roll gains by a success, and loses by a failure."""

    won: int
    lost: int

    def feet(self, *, success: bool) -> int:
        """The ground gained, which is less than 0 for a failure."""
        return self.won if success else -self.lost


QUARRY = Swing(15, 5)
FLIGHT_RUN = Swing(10, 15)  # each of a party of four, for them all
FLIGHT = {Tack.SHORTCUT: Swing(20, 20), Tack.HINDER: Swing(15, 15), Tack.CUT_OFF: Swing(30, 30)}
STRIDE = Swing(10, 10)
ON_A_ROUTE = {Tack.SHORTCUT: Swing(25, 15), Tack.HINDER: Swing(10, 15), Tack.CUT_OFF: Swing(35, 25)}


def nearer(gap: int, feet: int) -> int:
    """A gap less some feet, where those alone cannot make contact."""
    return max(gap - feet, min(gap, NEAREST))


def in_the_open(scene: Scene, chase: ChaseState, band: int) -> dict[int, int]:
    """How far behind each of a band's pursuers is, if neither a barrier nor a fight decides that."""
    quarry = chase.rearmost(scene, band)
    return {
        who: quarry.position.along - scene.cast[who].position.along
        for who in chase.on_side(Side.PURSUING, band)
        if quarry and not (chase.runners[who].barriers or who in chase.fighters)
    }


def pursuit_won(tack: Tack, gaps: Gaps, who: int) -> Gaps:
    """The gaps that change when a pursuer's approach succeeds."""
    match tack:
        case Tack.SHORTCUT:
            return {who: max(0, gaps[who] - SHORTCUT)}
        case Tack.HINDER:
            return {other: nearer(gap, HINDRANCE) for other, gap in gaps.items()}
        case Tack.CUT_OFF:
            return {who: nearer(gaps[who], gaps[who] // (2 * SQUARE) * SQUARE)}


def scaled(scene: Scene, chase: ChaseState, band: int, swing: Swing) -> Swing:
    """A swing for a party of this size. In the first round more may join, so it counts as four at least."""
    fleeing = sum(member.player is not None for member in chase.quarry(scene, band))
    size = max(fleeing, USUAL_PARTY if scene.round == chase.first_round else _FEWEST)
    return Swing(*(SQUARE * max(1, round(feet * USUAL_PARTY / size / SQUARE)) for feet in swing))


def promise_of(scene: Scene, chase: ChaseState, pursuers: Iterable[int]) -> Callable[[Gaps], float]:
    """A rough measure of how likely some pursuers are, from any gaps, to reach the quarry in time."""
    left = min(_HORIZON, (chase.last_round(scene) or scene.round + _HORIZON) - scene.round)
    reach = {who: SQUARE + left * _CLOSING * chase.pace(scene, scene.cast[who]) for who in pursuers}

    def promise(gaps: Gaps) -> float:
        return 1 - prod(
            1 - (_TACKLE if gap <= 0 else _NEARLY * exp(-gap / reach[who])) for who, gap in gaps.items()
        )

    return promise
