"""Catching fire, burning, and being put out."""

from rules.core.character import Character, Influence
from rules.core.checks import check
from rules.core.choices import Test
from rules.core.effects import begin_effect, end_effect
from rules.core.harm import roll_damage
from rules.core.movement import movement_effects
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.sheet import Stat, Trait
from rules.hazards.fire.events import CaughtFire, CrossedFlames, ItemBurned
from rules.hazards.fire.state import FireState, alight
from rules.hazards.fire.tables import BURN, BURNING, CATCH, FIRE_DC


def _can_catch(character: Character) -> bool:
    return not (character.effect(Influence.BURNS) or Trait.FIREPROOF in character.sheet.traits)


def risk_fire(play: Play, fire: FireState, character: Character) -> None:
    """A save, or the character catches fire."""
    if _can_catch(character) and not check(play, character, CATCH):
        ignite(play, fire, character)


def ignite(play: Play, fire: FireState, character: Character) -> None:
    """Set a character alight. Each flammable item saves, this once, or takes the same damage."""
    if not _can_catch(character):
        return
    occupant = fire.people[character.id]
    occupant.lit = play.scene.round
    play.emit(CaughtFire(who=character.id))
    begin_effect(play, character, BURNING)
    damage = roll_damage(play, character, 1, 6, "fire")
    charred = dict(occupant.charred)
    for item in character.sheet.flammables if damage else ():
        if not check(play, character, Test(f"save {item}", (Stat.REFLEX,), FIRE_DC)):
            charred[item] = charred.get(item, 0) + damage
            play.emit(ItemBurned(item, damage, who=character.id))
    occupant.charred = tuple(charred.items())


def put_out(play: Play, character: Character) -> None:
    """End a character's burning, if they are."""
    if burning := character.effect(Influence.BURNS):
        end_effect(play, character, burning)


def in_water(scene: Scene, character: Character) -> bool:
    """Whether another layer has the character standing, or lying, in water."""
    return any(effect.water for effect in movement_effects(scene, character))


def burn(play: Play, fire: FireState, character: Character) -> None:
    """A later round of being on fire. There is no save for one who is still in the flames."""
    if not alight(character) or fire.people[character.id].lit == play.scene.round:
        return
    if fire.in_flames(character) or not check(play, character, BURN):
        roll_damage(play, character, 1, 6, "fire")
    else:
        put_out(play, character)


def engulf(play: Play, fire: FireState, character: Character) -> None:
    """Put a character in the flames."""
    if not fire.in_flames(character):
        fire.people[character.id].in_flames = True
        play.emit(CrossedFlames(True, who=character.id))
    scorch(play, fire, character)


def scorch(play: Play, fire: FireState, character: Character) -> None:
    """The round's harm from standing in flames: damage, and catching fire with no save."""
    occupant = fire.people[character.id]
    if occupant.scorched != play.scene.round and Trait.FIREPROOF not in character.sheet.traits:
        occupant.scorched = play.scene.round
        if roll_damage(play, character, 1, 6, "flames"):
            ignite(play, fire, character)
