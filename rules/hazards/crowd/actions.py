"""Putting a crowd in a scene."""

from rules.core.play import Action, Play
from rules.core.signals import Uproar
from rules.hazards.crowd.layer import Crowd
from rules.hazards.crowd.rulings import Frighten, ShiftCrowd
from rules.hazards.crowd.tables import Density, Motion


class SetCrowd(Action, frozen=True, tag="set-crowd"):
    """Add a crowd or change it. A density stops its thinning, and a motion calms its panic."""

    density: Density | None = None
    motion: Motion | None = None
    names: str | None = None

    def perform(self, play: Play) -> None:
        crowd = Crowd.laid(play, self.names)
        if self.density:
            crowd.density, crowd.scattering = self.density, False
            crowd.seen = tuple(cause for cause in crowd.seen if cause is not Uproar.FIGHT)
        if self.motion:
            crowd.panic = 0
        play.perform(ShiftCrowd(self.motion or crowd.motion))


class PanicCrowd(Action, frozen=True, tag="panic-crowd"):
    """Frighten the crowd, which is a moderate one if the scene had none."""

    cause: Uproar | None = None

    def perform(self, play: Play) -> None:
        if not play.scene.layer(Crowd):
            play.perform(SetCrowd())
        play.perform(Frighten(self.cause))
