"""The GM's calls during a fight."""

from rules.combat.roofs import go_up
from rules.combat.state import FightState
from rules.core.cast import part_of
from rules.core.chases import AnyChase
from rules.core.errors import Remedy, RuleError
from rules.core.events import BreakOff, Edited, FightBrokeOff
from rules.core.play import Action, Play
from rules.core.position import RIDGE
from rules.core.scene import Who
from rules.core.signals import Truce
from rules.core.terrain import roof_above, terrain_under


class EndFight(Action, frozen=True, tag="end-fight"):
    """Stop the fight. In a chase, quarry who are held are caught, and the rest run on."""

    def perform(self, play: Play) -> None:
        fight = play.scene.require(FightState)
        if play.scene.layer(AnyChase):
            play.emit(Truce())
        else:
            end_alone(play, fight, BreakOff.CALLED_OFF)


class PlaceFighter(Action, frozen=True, tag="place-fighter"):
    """Put a fighter so many feet from their nearest foe, or from the edge of the roof."""

    who: Who
    distance: int | None = None
    edge: int | None = None

    def perform(self, play: Play) -> None:
        scene = play.scene
        fight, character = scene.require(FightState), part_of(play, self.who)
        if character.id not in fight.fighters:
            raise RuleError(f"{character.name} has not reached the fight.", Remedy.SET_GAP)
        if self.distance is not None:
            if not (foe := fight.nearest_foe(scene, character)):
                raise RuleError(f"{character.name} has no foe to measure from.", Remedy.ADD_NPC)
            along = foe.position.along + fight.heading_from(character, foe) * self.distance
            terrain_under(scene, character).place(character, along)
        if self.edge is not None:
            if not roof_above(scene, character) or self.edge > RIDGE:
                raise RuleError(f"The edge is for a fight on a roof, and is {RIDGE} ft from the ridge.")
            go_up(scene, fight, character)
            character.position.edge = self.edge
        play.emit(Edited(who=character.id))


def end_alone(play: Play, fight: FightState, why: BreakOff) -> None:
    """End a fight that has no chase to go back to."""
    fight.done = True
    play.emit(FightBrokeOff(why))
