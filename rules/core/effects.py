"""Effects that take hold, count down and end."""

from rules.core.character import Character, Effect, Influence
from rules.core.events import EffectBegan, EffectEnded
from rules.core.harm import watching_health
from rules.core.play import Play
from rules.core.position import Flight


def last_round_of(play: Play, character: Character, rounds: int) -> int:
    """When an effect of so many rounds ends. This round counts only if its target has yet to act."""
    return play.scene.round + rounds - (not character.acted)


def begin_effect(play: Play, character: Character, effect: Effect) -> None:
    """Put an effect on a character."""
    with watching_health(play, character):
        character.effects = (*character.effects, effect)
        if effect.influence is Influence.LIFTS:
            character.position.flight = Flight.HIGH
        elif character.helpless and not character.effect(Influence.LIFTS):
            character.position.flight = Flight.GROUND  # Wings that cannot beat hold nobody up.
        play.emit(EffectBegan(effect.name, who=character.id))


def end_effect(play: Play, character: Character, effect: Effect) -> None:
    """Take an effect off a character."""
    with watching_health(play, character):
        was_helpless, at = character.helpless, character.effects.index(effect)
        character.effects = character.effects[:at] + character.effects[at + 1 :]
        if not character.fly_speed:
            character.position.flight = Flight.GROUND
        elif was_helpless and character.mobile and character.sheet.prefers_the_air:
            character.position.flight = Flight.HIGH
        play.emit(EffectEnded(effect.name, who=character.id))


def count_down(play: Play, character: Character) -> None:
    """End the effects whose last round is closing."""
    for effect in character.effects:
        if effect.until is not None and effect.until <= play.scene.round:
            end_effect(play, character, effect)
