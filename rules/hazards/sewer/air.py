"""Bad air and no air: stench and drowning."""

from rules.core.character import AVERAGE_SCORE, Character, Effect, Influence
from rules.core.checks import check
from rules.core.choices import Test
from rules.core.effects import begin_effect, end_effect
from rules.core.harm import hurt, watching_health
from rules.core.play import Play
from rules.core.sheet import Stat, Trait
from rules.hazards.sewer.events import BeganDrowning, Retched
from rules.hazards.sewer.state import Wader
from rules.hazards.sewer.tables import BREATH_DC, BREATH_PER_CONSTITUTION, STENCH, STENCH_DIE

_QUEASY = "queasy"
_HP_WHILE_DROWNING = (0, -1)  # in its first two rounds; the third kills


def _queasiness(character: Character) -> list[Effect]:
    return [e for e in character.effects if e.influence is Influence.WEAKENS and e.name.startswith(_QUEASY)]


def smell(play: Play, character: Character) -> None:
    """The one save against a stench. One who is queasy from another sewer stays so, and no worse."""
    sheet = character.sheet
    if Trait.SEWER_DWELLER in sheet.traits or sheet.lacks(Stat.CONSTITUTION) or _queasiness(character):
        return
    if not check(play, character, STENCH):
        points = play.die(STENCH_DIE, "stench damage", character)
        play.emit(Retched(points, who=character.id))
        name = f"{_QUEASY} (Str −{points})"
        begin_effect(play, character, Effect(name, Influence.WEAKENS, points, ability=Stat.STRENGTH))


def take_fresh_air(play: Play, character: Character) -> None:
    """Undo what a stench has done, and nothing else."""
    for effect in _queasiness(character):
        end_effect(play, character, effect)


def breath(character: Character) -> int:
    """The rounds for which the character can hold their breath with no check."""
    score = character.sheet.abilities.get(Stat.CONSTITUTION) or AVERAGE_SCORE
    return BREATH_PER_CONSTITUTION * max(0, score - character.ability_damage(Stat.CONSTITUTION))


def hold_breath(play: Play, wader: Wader, character: Character) -> None:
    """A round under water: free at first, and then with ever harder checks."""
    wader.under += 1
    overdue = wader.under - breath(character)
    test = Test("breath", (Stat.CONSTITUTION,), BREATH_DC + overdue - 1)
    if wader.drowning:
        wader.drowning += 1
    elif overdue > 0 and not check(play, character, test):
        wader.drowning = 1
        play.emit(BeganDrowning(who=character.id))


def drown(play: Play, character: Character, rounds: int) -> None:
    """Leave a character as so many rounds of drowning do."""
    fatal = rounds > len(_HP_WHILE_DROWNING)
    with watching_health(play, character):
        character.knocked_out, character.killed = True, fatal
    if not fatal and character.hp is not None and (loss := character.hp - _HP_WHILE_DROWNING[rounds - 1]) > 0:
        hurt(play, character, loss, "drowning")
