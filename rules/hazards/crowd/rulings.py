"""The GM's calls on a crowd that is there already."""

from rules.core.errors import RuleError
from rules.core.play import Action, Play
from rules.core.signals import Commotion, Uproar
from rules.hazards.crowd.events import CrowdGathered
from rules.hazards.crowd.state import CrowdState
from rules.hazards.crowd.tables import CERTAIN, PANIC_PERCENT, Motion


class Frighten(Action, frozen=True, tag="frighten"):
    """Give the crowd a fright or, with no cause, make it panic."""

    cause: Uproar | None = None

    def perform(self, play: Play) -> None:
        crowd = play.scene.require(CrowdState)
        if self.cause is None:
            crowd.stampede(play, None)
            return
        if PANIC_PERCENT[self.cause] < CERTAIN and crowd.panic:
            raise RuleError("The crowd is in a panic already. Leave out the cause to start its count afresh.")
        if crowd.has_dared(play.scene, self.cause):
            raise RuleError(
                f"The crowd has beaten a {crowd.dared}% chance this round. Try again in the next."
            )
        play.emit(Commotion(self.cause))


class ShiftCrowd(Action, frozen=True, tag="shift-crowd"):
    """Set the crowd moving, or halt it."""

    motion: Motion

    def perform(self, play: Play) -> None:
        crowd = play.scene.require(CrowdState)
        crowd.motion = self.motion
        for jostled in crowd.people.values():
            jostled.resisting = False
        play.emit(CrowdGathered(crowd.density, crowd.motion))
