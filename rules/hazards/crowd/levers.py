"""The GM's calls on a crowd that is there already."""

from rules.errors import RuleError
from rules.events import Commotion, Uproar
from rules.hazards.crowd.events import CrowdGathered
from rules.hazards.crowd.mob import Mob
from rules.hazards.crowd.tables import CERTAIN, PANIC_PERCENT, Motion
from rules.play import Action, Play


class Frighten(Action, frozen=True, tag="frighten"):
    """Give the crowd a fright or, with no cause, make it panic."""

    cause: Uproar | None = None

    def perform(self, play: Play) -> None:
        mob = play.scene.require(Mob)
        if self.cause is None:
            mob.stampede(play, None)
            return
        if PANIC_PERCENT[self.cause] < CERTAIN and mob.panic:
            raise RuleError("The crowd is in a panic already. Leave out the cause to start its count afresh.")
        if mob.has_dared(play.scene, self.cause):
            raise RuleError(f"The crowd has beaten a {mob.dared}% chance this round. Try again in the next.")
        play.emit(Commotion(self.cause))


class ShiftCrowd(Action, frozen=True, tag="shift-crowd"):
    """Set the crowd moving, or halt it."""

    motion: Motion

    def perform(self, play: Play) -> None:
        mob = play.scene.require(Mob)
        mob.motion = self.motion
        for jostled in mob.people.values():
            jostled.resisting = False
        play.emit(CrowdGathered(mob.density, mob.motion))
