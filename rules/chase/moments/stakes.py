"""What each choice of a round does to the gaps, and what the gaps are worth to the party."""

from collections.abc import Mapping
from math import exp, prod
from typing import NamedTuple, TypeAlias

from rules.chase.moments.catalogue import Tack
from rules.chase.state import ChaseState
from rules.core.character import Character
from rules.core.position import SQUARE
from rules.core.scene import Scene
from rules.core.sides import Side

Gaps: TypeAlias = Mapping[int, int]

SHORTCUT, HINDRANCE, NEAREST = 40, 20, 10
QUARRY_DC = 10
MANY_HANDS = 10
FLIGHT_LEAD, LONGER_LEAD = 60, 20
USUAL_PARTY, _FEWEST = 4, 2
_FEET_A_ROUND = 12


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
    return {
        who: chase.lag(scene, scene.cast[who])
        for who in chase.on_side(Side.PURSUING, band)
        if not (chase.runners[who].barriers or who in chase.fighters)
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


def promise(scene: Scene, chase: ChaseState, gaps: Gaps) -> float:
    """Roughly how likely pursuers at these gaps are to reach the quarry in the rounds that are left."""
    left = min(6, (chase.last_round(scene) or scene.round + 6) - scene.round)

    def reaches(pursuer: Character, gap: int) -> float:
        reach = SQUARE + left * _FEET_A_ROUND * chase.pace(scene, pursuer) / 30
        return 0.5 if gap <= 0 else 0.35 * exp(-gap / reach)

    return 1 - prod(1 - reaches(scene.cast[who], gap) for who, gap in gaps.items())
