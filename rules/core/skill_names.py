"""The skills, saves and abilities that people type, in full or cut short."""

import re
from functools import cache

from rules.core.errors import RuleError
from rules.core.names import folded
from rules.core.sheet import ABILITIES, SAVES, Stat, System, title_of

_SPECIALISED = re.compile(r"(craft|know|knowledge|perform|prof|profession) ([a-z ]{1,36})")
_FAMILIES = {"know": "knowledge", "prof": "profession"}
_LORE = re.compile(r"([a-z ]{1,36}) lore|lore ([a-z ]{1,36})")
_SAVE_OF = {Stat.DEXTERITY: Stat.REFLEX, Stat.CONSTITUTION: Stat.FORTITUDE, Stat.WISDOM: Stat.WILL}
_SHORT = {
    "grp": Stat.GRAPPLE,
    "attack": Stat.MELEE,
    "reflexes": Stat.REFLEX,
    "ms": Stat.MOVE_SILENTLY,
    "umd": "use magic device",
    "soh": "sleight of hand",
}


def _words(name: str) -> str:
    return " ".join(re.findall(r"\w+", folded(name).replace("'", "")))


@cache
def rolls_of(system: System) -> tuple[str, ...]:
    """Everything that a game rolls, by its own names. Noticing and the saves come first."""
    usual = (Stat.SPOT, Stat.LISTEN, Stat.SEARCH, *SAVES)
    tasks = (system.skills_for(task)[0] for task in (*usual, *Stat))
    return tuple(dict.fromkeys(map(str, (*tasks, *system.skill_list.skills))))


@cache
def _spellings(system: System) -> dict[str, str]:
    found = {_words(name): roll for roll in rolls_of(system) for name in (roll, title_of(roll))}
    for ability in ABILITIES:
        save = f"{ability} save" if system is System.DND5E else _SAVE_OF.get(ability)
        found |= {f"{name} save": str(save) for name in (ability, ability.name.lower()) if save}
    return found | ({"str": "strength"} if "strength" in rolls_of(system) else {})


def _meant(words: str, spellings: dict[str, str]) -> set[str]:
    """The roll with this very name, or else those whose words begin as the typed ones do."""
    if words in spellings:
        return {spellings[words]}
    begun = re.compile(r"\w* ".join(words.split()))
    named = {
        name: roll for name, roll in spellings.items() if name.endswith(" save") == words.endswith(" save")
    }
    return {roll for name, roll in named.items() if begun.match(name)} or {
        roll for name, roll in named.items() if any(word.startswith(words) for word in name.split())
    }


def roll_named(typed: str, system: System) -> str:
    """The roll that someone means: one of this game's if it can be, and otherwise another game's."""
    words = re.sub(r" (?:check|roll)$", "", _words(typed[:100]))
    words = re.sub(r" (?:saving throw|saving|sav|st)$", " save", words)
    if special := _SPECIALISED.fullmatch(words):
        return f"{_FAMILIES.get(special[1], special[1])} ({special[2]})"
    games = [_spellings(each) for each in dict.fromkeys((system, *System))]
    begun = {roll for name, roll in games[0].items() if name.startswith(words)}
    own = {words: begun.pop()} if len(begun) == 1 else {}
    exact = next((game[words] for game in (games[0], _SHORT, own, *games[1:]) if words in game), None)
    if exact is None and (lore := _LORE.fullmatch(words)):
        return f"{lore[1] or lore[2]} lore"
    tries = (_meant(each, game) for each in (words, words.removesuffix(" save")) if each for game in games)
    found = {exact} if exact else next(filter(None, tries), set())
    if len(found) != 1:
        names = ", ".join(sorted(map(title_of, found))[:5])
        advice = f"Did you mean one of {names}?" if found else "Pick one from the list as you type."
        raise RuleError(f"I know no one check or save called “{typed}”. {advice}")
    return str(found.pop())
