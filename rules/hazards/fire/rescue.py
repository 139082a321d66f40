"""Someone to go deeper for: trapping them, the race against the flames, and their fate."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from rules.core.cast import clean_name, enter
from rules.core.character import TRAPPED, Character, Health
from rules.core.checks import check
from rules.core.choices import Entry, Offer, Test
from rules.core.effects import begin_effect, end_effect
from rules.core.errors import RuleError
from rules.core.harm import watching_health
from rules.core.names import named
from rules.core.play import Play
from rules.core.reach import can_help
from rules.core.scene import Scene
from rules.core.sheet import Sheet
from rules.hazards.fire.events import DraggedAlong, FlamesHeld, GropedOn, Rescued, TimeRanOut
from rules.hazards.fire.state import FireState
from rules.hazards.fire.tables import (
    HOLD_BACK,
    MOST_HELD,
    OBSTACLES,
    ROUND_FEET,
    TIME_PER_ROUND,
    VICTIM_DEEPER,
    VICTIMS,
)

_COST = "Fail, and the round is lost. Either way, you are not keeping low."


def trap_deeper_in(play: Play, fire: FireState, typed: str | None) -> None:
    """Trap the NPC of that name beyond the party, adding them if need be. With no name, someone by chance."""
    name = clean_name(typed) if typed else play.pick(VICTIMS, "who is trapped")
    known = (c for c in play.scene.cast.values() if typed and named(name, [c.name]))
    victim = next(known, None) or enter(play, Sheet(name))
    fire.place(play, victim, fire.start_depth(play.scene) + VICTIM_DEEPER * ROUND_FEET)
    trap(play, fire, victim)


def trap(play: Play, fire: FireState, victim: Character) -> None:
    """Leave an NPC unable to get out alone. The time left is at least what it takes to drag them out."""
    if victim.player is not None or victim.health is Health.DEAD or not fire.holds(victim):
        raise RuleError(f"{victim.name} cannot be the one to save. Name a living NPC in the fire.")
    fire.people[victim.id].sought = True
    begin_effect(play, victim, TRAPPED)
    time = ceil(TIME_PER_ROUND * fire.depth(victim) / ROUND_FEET)
    fire.last_round = max(fire.last_round, play.scene.round + time - 1)
    if fire.obstacle is None:
        draw_obstacle(play, fire)


def draw_obstacle(play: Play, fire: FireState) -> None:
    """What stands in the way this round, which is never the same as in the last."""
    others = [nth for nth in range(len(OBSTACLES)) if nth != fire.obstacle]
    fire.obstacle = play.pick(others, "obstacle")


def rescue_offers(scene: Scene, fire: FireState, character: Character) -> Iterator[Offer]:
    """The risks that a player can take while someone is trapped."""
    victims = fire.victims(scene)
    free = character.player is not None and character.mobile and not fire.in_flames(character)
    if not (victims and free and fire.holds(character)):
        return
    test = fire.rush
    unmoved = (v for v in victims if fire.people[v.id].dragged != scene.round)
    if near := next((v for v in unmoved if can_help(scene, character, v)), None):
        note = f"Carry {near.name} 1½ rounds toward the exit, where dragging goes ½. {_COST}"
        yield Offer("rush-out", "Rush them out", partial(_rush_out, fire, near), test=test, note=note)
    elif beyond := [fire.depth(v) for v in victims if fire.depth(v) > fire.depth(character)]:
        note = f"Go two rounds deeper, or until you reach them. {_COST}"
        yield Offer("rush-in", "Rush in", partial(_rush_in, fire, min(beyond)), test=test, note=note)
    if fire.held < MOST_HELD:
        note = f"Stay in the smoke, and win one more round for the rescue. {_COST}"
        yield Offer("hold-flames", "Hold back the flames", partial(_hold, fire), test=HOLD_BACK, note=note)


def _dares(play: Play, fire: FireState, character: Character, test: Test, entry: Entry) -> bool:
    """A check that is made upright, in the thick of the smoke."""
    fire.people[character.id].upright = play.scene.round
    return check(play, character, test, entry).success


def _rush_in(fire: FireState, goal: int, play: Play, character: Character, entry: Entry) -> None:
    if _dares(play, fire, character, fire.rush, entry):
        fire.place(play, character, min(goal, fire.depth(character) + 2 * ROUND_FEET))
        play.emit(GropedOn(deeper=True, who=character.id))


def _rush_out(fire: FireState, victim: Character, play: Play, rescuer: Character, entry: Entry) -> None:
    fire.people[victim.id].dragged = play.scene.round
    if _dares(play, fire, rescuer, fire.rush, entry):
        play.emit(DraggedAlong(victim.id, who=rescuer.id))
        fire.leave_flames(play, victim)
        feet = fire.depth(victim) - 3 * ROUND_FEET // 2
        fire.place(play, rescuer, feet)
        fire.place(play, victim, feet)


def _hold(fire: FireState, play: Play, character: Character, entry: Entry) -> None:
    if _dares(play, fire, character, HOLD_BACK, entry):
        fire.held += 1
        fire.last_round += 1
        play.emit(FlamesHeld(who=character.id))


def free_the_saved(play: Play, fire: FireState) -> None:
    """Whoever was trapped, and is outside now, is safe."""
    for character in play.scene.cast.values():
        if TRAPPED in character.effects and not fire.holds(character):
            end_effect(play, character, TRAPPED)
            if character.health is not Health.DEAD:
                play.emit(Rescued(character.id))


def run_out_of_time(play: Play, fire: FireState) -> None:
    """As the last round closes, whoever is still trapped is lost."""
    for victim in fire.victims(play.scene) if play.scene.round >= fire.last_round else ():
        play.emit(TimeRanOut(victim.id))
        with watching_health(play, victim):
            victim.killed = True
            victim.effects = tuple(effect for effect in victim.effects if effect != TRAPPED)
