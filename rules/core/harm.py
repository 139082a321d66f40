"""Damage, healing, falls and dying."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.core.character import Character, Health
from rules.core.events import Fell, Floored, Healed, HealthChanged, Hurt
from rules.core.grapple import release
from rules.core.play import Play
from rules.core.position import Flight

FEET_PER_DIE = 10
FALL = "fall"
MOST_FALL_DICE = 20
STABILISE_PERCENT = 10


@contextmanager
def watching_health(play: Play, character: Character) -> Iterator[None]:
    """Announce whatever state the changes made inside leave the character in."""
    before = character.health
    yield
    if not character.conscious:
        character.prone = True
        character.position.flight = Flight.GROUND
        release(play.scene, character)
    if character.health is not before:
        play.emit(HealthChanged(character.health, who=character.id))


def hurt(
    play: Play, character: Character, amount: int, cause: str, *, nonlethal: bool = False, dice: str = ""
) -> int:
    """Deal damage, and return how much was taken."""
    if character.health is Health.DEAD or (nonlethal and character.sheet.unliving):
        return 0
    with watching_health(play, character):
        if nonlethal:
            character.nonlethal += amount
        else:
            character.damage += amount
            character.stable = False
        play.emit(Hurt(amount, cause, nonlethal, dice, who=character.id))
    return amount


def roll_damage(
    play: Play, character: Character, count: int, sides: int, cause: str, *, nonlethal: bool = False
) -> int:
    """Deal `count` dice of damage, and return how much was taken."""
    if not count:
        return 0
    amount = play.total(count, sides, f"{cause} damage", character)
    return hurt(play, character, amount, cause, nonlethal=nonlethal, dice=f"{count}d{sides}")


def heal(play: Play, character: Character, amount: int) -> None:
    """Cure hit points and as much nonlethal damage. Any cure stabilises the dying.

    Someone who is out cold whatever their hit points wakes only at a GM's cure.
    """
    with watching_health(play, character):
        character.damage = max(0, character.damage - amount)
        character.nonlethal = max(0, character.nonlethal - amount)
        character.stable = True
        character.knocked_out &= not play.by_gm
        play.emit(Healed(amount, who=character.id))


def fall(play: Play, character: Character, feet: int, *, softened: int = 0) -> None:
    """A fall: 1d6 for each full 10 ft, of which `softened` dice are nonlethal. The caller moves them."""
    play.emit(Fell(feet, who=character.id))
    dice = min(feet // FEET_PER_DIE, MOST_FALL_DICE)
    soft = min(softened, dice)
    roll_damage(play, character, dice - soft, 6, FALL)
    roll_damage(play, character, soft, 6, FALL, nonlethal=True)


def drop(play: Play, character: Character, feet: int | None = None) -> None:
    """Fall prone from an edge that one hangs from, or else to the street, unless the `feet` are given."""
    position = character.position
    feet = (position.height if position.hanging is None else position.hanging) if feet is None else feet
    position.height, position.hanging = 0, None
    release(play.scene, character)
    fall(play, character, feet)
    floor(play, character)


def floor(play: Play, character: Character) -> None:
    """Knock a character prone."""
    if not character.prone:
        character.prone = True
        play.emit(Floored(who=character.id))


def bleed(play: Play, character: Character) -> None:
    """A round of dying: a small chance to stabilise, or else one more hit point lost."""
    if character.health is not Health.DYING:
        return
    if play.percent(STABILISE_PERCENT, "stabilise", character):
        with watching_health(play, character):
            character.stable = True
    else:
        hurt(play, character, 1, "bleeding")
