"""Drawing a round's moment, and setting the DCs of its approaches."""

from collections.abc import Collection, Set

from rules.chase.moments.catalogue import Approach, Moment, Need, moments
from rules.chase.moments.settings import NIGHT
from rules.core.choices import Test
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.sides import Side
from rules.core.terms import party_level

APPROACH = "approach"
USUAL_LEVEL = 3
EASY_DC, HARD_DC = 15, 20
_LOTS_FOR_A_NEED = 3
_LOTS_FOR_A_FIRE = 30


def draw(play: Play, party: Side, around: Set[Need], seen: Collection[str]) -> Moment:
    """One that suits the scene and, while any is, is new to the chase. The particular are the likelier."""
    scene = play.scene
    hazards = {Need(layer.key()) for layer in scene.active if layer.key() in (Need.FIRE, Need.SEWER)}
    conditions = {*around, *hazards, Need.NIGHT if NIGHT.of(scene) else Need.DAY}
    suitable = [moment for moment in moments().values() if moment.suits(party, conditions)]
    fresh = [moment for moment in suitable if moment.key not in seen] or suitable
    return play.pick([moment for moment in fresh for _ in range(_lots(moment))], "moment")


def _lots(moment: Moment) -> int:
    return _LOTS_FOR_A_FIRE if Need.FIRE in moment.needs else _LOTS_FOR_A_NEED if moment.needs else 1


def level_shift(scene: Scene) -> int:
    """What is added to a DC that was set for level 3: two points for every three levels."""
    return round(((party_level(scene) or USUAL_LEVEL) - USUAL_LEVEL) * 2 / 3)


def approach_test(scene: Scene, approach: Approach) -> Test:
    """The check that an approach takes."""
    return Test(APPROACH, approach.skills, (HARD_DC if approach.hard else EASY_DC) + level_shift(scene))
