"""Catching fire, burning, and being put out."""

from rules.core.character import Character, Influence
from rules.core.checks import check, flat_check
from rules.core.choices import Entry, Test
from rules.core.effects import begin_effect, end_effect
from rules.core.harm import hurt
from rules.core.movement import movement_effects
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.sheet import Stat, System, Trait
from rules.hazards.fire.events import CaughtFire, CrossedFlames, FireResisted, ItemBurned
from rules.hazards.fire.state import FireState, alight
from rules.hazards.fire.tables import ASSISTED_DC, BURN, BURNING, CATCH, FIRE_DC, SMOTHER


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
    damage = _burns(play, character)
    charred = dict(occupant.charred)
    for item in character.sheet.flammables if damage and play.scene.system.third_edition else ():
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
    system, trapped = play.scene.system, fire.in_flames(character)
    if system.third_edition and not trapped and check(play, character, BURN):
        put_out(play, character)
        return
    _burns(play, character)
    if system is System.PF2E and not trapped and flat_check(play, character, BURN.purpose, FIRE_DC):
        put_out(play, character)


def _burns(play: Play, character: Character) -> int:
    return _fire_damage(play, character, 4 if play.scene.system is System.DND5E else 6, "fire")


def _fire_damage(play: Play, character: Character, sides: int, cause: str) -> int:
    """One die of fire, less any resistance. Returns how much was taken."""
    sheet, rolled = character.sheet, play.total(1, sides, f"{cause} damage", character)
    if sheet.fire_resistance:
        amount = max(0, rolled - sheet.fire_resistance)
    else:
        amount = rolled // 2 if Trait.FIRE_RESISTANT in sheet.traits else rolled
    if amount < rolled:
        play.emit(FireResisted(rolled - amount, who=character.id))
    return amount and hurt(play, character, amount, cause, dice=f"1d{sides}")


def smothering(scene: Scene) -> Test | None:
    """The roll to beat out flames. In 5e there is none, and in Pathfinder 2e it is a flat check."""
    if scene.system.third_edition:
        return SMOTHER
    return Test(SMOTHER.purpose, (), ASSISTED_DC) if scene.system is System.PF2E else None


def smothered(play: Play, character: Character, entry: Entry) -> bool:
    """Whether a try at beating out flames succeeds."""
    test = smothering(play.scene)
    return test is None or check(play, character, test, entry).success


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
        if _fire_damage(play, character, 6, "flames"):
            ignite(play, fire, character)
