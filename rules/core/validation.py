"""Whether play could have reached a scene that has come from anyone's file."""

from rules.core.bounds import (
    ALONG,
    BONUS,
    FEET,
    HEIGHT,
    NUMBERS,
    SPEED,
    agree,
    among,
    checked,
    in_range,
    named_rolls,
)
from rules.core.cast import clean_name
from rules.core.character import Character
from rules.core.dying import FATAL_DYING
from rules.core.errors import MAX_CHARACTERS, MAX_ROUNDS, RuleError
from rules.core.position import RIDGE, Beast
from rules.core.scene import Scene

_DAMAGE = range(-NUMBERS["hp"][-1], 1_000_000)
_AMOUNT = range(-SPEED[-1], SPEED[-1] + 1)


def validate(scene: Scene) -> None:
    """Raise `RuleError`, with the cause, unless the scene and each of its layers hold together."""
    in_range("its round", range(1, MAX_ROUNDS + 1), scene.round)
    if len({layer.title for layer in scene.active}) < len(scene.active):
        raise RuleError("it holds two of one kind of chase or hazard")
    cast = scene.cast.values()
    if any(c.count < 1 for c in cast) or sum(c.count for c in cast) > MAX_CHARACTERS:
        raise RuleError(f"a scene holds from 1 to {MAX_CHARACTERS} characters")
    if any(who != c.id or not 0 < who <= scene.last_id for who, c in scene.cast.items()):
        raise RuleError("its characters' ids do not match")
    if len({c.name.casefold() for c in cast if c.name == clean_name(c.name)}) < len(cast):
        raise RuleError("its characters need tidy names of their own")
    among("its order and its cast", scene.cast, scene.order)
    agree("the places in its order", len(set(scene.order)) == len(scene.order))
    for character in cast:
        _validate_character(scene, character)
    for layer in scene.active:
        layer.validate(scene)


def _validate_character(scene: Scene, character: Character) -> None:
    checked(character.sheet)
    checked(character.brought or character.sheet)
    named_rolls(character.assumed)
    in_range("its dying", range(FATAL_DYING + 1), character.dying, character.death_saves, character.wounded)
    in_range("damage", _DAMAGE, character.damage, character.nonlethal)
    in_range("initiative", range(2 * BONUS[0], 2 * BONUS[-1]), character.initiative)
    if character.grappling is not None:
        other = scene.cast.get(character.grappling)
        agree("its grapples", other and other is not character and other.grappling == character.id)
    for effect in character.effects:
        in_range("an effect", _AMOUNT, effect.amount)
    position = character.position
    in_range("a place along the street", ALONG, position.along)
    in_range("a height", HEIGHT, position.height, position.hanging)
    in_range("the feet from an edge", range(RIDGE + 1), position.edge)
    in_range("the feet into a hazard", FEET, *position.within.values())
    validate_beast(position.mount)


def validate_beast(beast: Beast | None) -> None:
    """Refuse a mount or a draught animal that no sheet could give."""
    if beast:
        in_range("an animal's speed", SPEED, beast.speed, beast.fly)
        agree("an animal and its load", beast.limit is None or beast.limit >= 0)
