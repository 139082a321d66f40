"""The GM's calls during a fight."""

from rules.chase.pursuit import Pursuit, Side
from rules.chase.spells import raise_barrier
from rules.combat import engagement
from rules.combat.events import Parting
from rules.combat.field import RIDGE, SQUARE, Field
from rules.errors import RuleError
from rules.events import Edited
from rules.play import Action, Play
from rules.scene import Who


class EndFight(Action, frozen=True, tag="end-fight"):
    """Stop the fight. In a chase, quarry who are held are caught, and the rest run on."""

    def perform(self, play: Play) -> None:
        field = play.scene.require(Field)
        if not (chase := play.scene.layer(Pursuit)):
            engagement.end_alone(play, field, Parting.CALLED_OFF)
            return
        field.resumes_after = 0
        for band in list(field.rears):
            engagement.break_off(play, field, chase, band, Parting.CALLED_OFF)


class BreakContact(Action, frozen=True, tag="break-contact"):
    """Rule that a barrier has parted the two sides, and will hold each pursuer for some rounds."""

    rounds: int = 1

    def perform(self, play: Play) -> None:
        scene = play.scene
        field, chase = scene.require(Field), scene.layer(Pursuit)
        if not (chase and field.fighters):
            raise RuleError("A barrier sends a fight back to its chase. To stop this one, use /fight end.")
        raise_barrier(play, chase, "a barrier", self.rounds, [scene.cast[who] for who in field.fighters])


class PlaceFighter(Action, frozen=True, tag="place-fighter"):
    """Put a fighter so many feet from their nearest foe, or from the edge of the roof."""

    who: Who
    distance: int | None = None
    edge: int | None = None

    def perform(self, play: Play) -> None:
        scene = play.scene
        field, character = scene.require(Field), scene.find(self.who)
        if not (fighter := field.fighters.get(character.id)):
            raise RuleError(f"{character.name} has not reached the fight. Set their gap with /scene edit.")
        if self.distance is not None:
            if not (foe := field.nearest_foe(scene, character)):
                raise RuleError(f"{character.name} has no foe to measure from. Add one with /scene add.")
            fighter.at = field.fighters[foe.id].at + field.way_from(character, foe) * self.distance
        if self.edge is not None:
            if not field.roofs or self.edge > RIDGE:
                raise RuleError(f"The edge is for a fight on a roof, and is {RIDGE} ft from the ridge.")
            fighter.edge, fighter.hanging, character.height = self.edge, False, field.roofs.height
        play.emit(Edited(who=character.id))


def part_at_barrier(play: Play, field: Field, chase: Pursuit) -> None:
    """Stop the fight over each band whose pursuers a barrier holds off, until the first are through."""
    for band in list(field.rears):
        barriers = [b for who in chase.on_side(Side.PURSUING, band) for b in chase.runners[who].barriers]
        if barriers:
            field.resumes_after = play.scene.round + 1 + barriers[-1].rounds
            engagement.break_off(play, field, chase, band, Parting.BARRIER)
            for who in chase.on_side(Side.PURSUING, band):
                chase.set_gap(play, who, max(SQUARE, chase.runners[who].gap))
