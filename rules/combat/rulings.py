"""The GM's calls during a fight."""

from rules.chase.spells import raise_barrier
from rules.chase.state import ChaseState, Side
from rules.combat import engagement
from rules.combat.events import Parting
from rules.combat.state import RIDGE, SQUARE, FightState
from rules.core.cast import part_of
from rules.core.errors import RuleError
from rules.core.events import Edited
from rules.core.play import Action, Play
from rules.core.scene import Who


class EndFight(Action, frozen=True, tag="end-fight"):
    """Stop the fight. In a chase, quarry who are held are caught, and the rest run on."""

    def perform(self, play: Play) -> None:
        fight = play.scene.require(FightState)
        if not (chase := play.scene.layer(ChaseState)):
            engagement.end_alone(play, fight, Parting.CALLED_OFF)
            return
        fight.resumes_after = 0
        for band in list(fight.rears):
            engagement.break_off(play, fight, chase, band, Parting.CALLED_OFF)


class BreakContact(Action, frozen=True, tag="break-contact"):
    """Rule that a barrier has parted the two sides, and will hold each pursuer for some rounds."""

    rounds: int = 1

    def perform(self, play: Play) -> None:
        scene = play.scene
        fight, chase = scene.require(FightState), scene.layer(ChaseState)
        if not (chase and fight.fighters):
            raise RuleError("A barrier sends a fight back to its chase. To stop this one, use /fight end.")
        raise_barrier(play, chase, "a barrier", self.rounds, [scene.cast[who] for who in fight.fighters])


class PlaceFighter(Action, frozen=True, tag="place-fighter"):
    """Put a fighter so many feet from their nearest foe, or from the edge of the roof."""

    who: Who
    distance: int | None = None
    edge: int | None = None

    def perform(self, play: Play) -> None:
        scene = play.scene
        fight, character = scene.require(FightState), part_of(play, self.who)
        if not (fighter := fight.fighters.get(character.id)):
            raise RuleError(f"{character.name} has not reached the fight. Set their gap with /scene edit.")
        if self.distance is not None:
            if not (foe := fight.nearest_foe(scene, character)):
                raise RuleError(f"{character.name} has no foe to measure from. Add one with /scene add.")
            fighter.at = fight.fighters[foe.id].at + fight.way_from(character, foe) * self.distance
        if self.edge is not None:
            if not fight.roofs or self.edge > RIDGE:
                raise RuleError(f"The edge is for a fight on a roof, and is {RIDGE} ft from the ridge.")
            fighter.edge, fighter.hanging, character.height = self.edge, False, fight.roofs.height
        play.emit(Edited(who=character.id))


def part_at_barrier(play: Play, fight: FightState, chase: ChaseState) -> None:
    """Stop the fight over each band whose pursuers a barrier holds off, until the first are through."""
    for band in list(fight.rears):
        barriers = [b for who in chase.on_side(Side.PURSUING, band) for b in chase.runners[who].barriers]
        if barriers:
            fight.resumes_after = play.scene.round + 1 + barriers[-1].rounds
            engagement.break_off(play, fight, chase, band, Parting.BARRIER)
            for who in chase.on_side(Side.PURSUING, band):
                chase.set_gap(play, who, max(SQUARE, chase.runners[who].gap))
