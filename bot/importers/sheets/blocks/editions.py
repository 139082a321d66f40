"""Which game a stat block is for, told from the labels that only that game uses."""

import re

from bot.importers.sheets.vocabulary import FIFTH_SKILLS, PF2E_SKILLS, SKILL_NAMES, SYSTEM_WORD, system_named
from rules.core.errors import RuleError
from rules.core.sheet import ABILITIES, System

MODIFIERS = re.compile(
    r"[\s,;]{0,9}".join(rf"{ability}[\s:]{{0,4}}([+-] ?\d\d?|0|-)" for ability in ABILITIES), re.I
)
"""The six modifiers that Pathfinder 2e prints in place of scores."""
LEVEL = re.compile(r"(?:Creature|CREATURE)[ \t]{0,9}(-? ?\d\d?)[ \t]*(?=$|[\n\v;]|[A-Z])")
GAME_IN_HEADING = re.compile(rf"(?:^|[(,:-]) ?({SYSTEM_WORD.pattern})(?= ?(?:[),:-]|$))\)?", re.I | re.M)
"""A game's name set apart, as in "Brannoc (5e)", and not as in "Pathfinder Agent"."""


def _with_bonus(names: set[str]) -> str:
    return rf"\b(?:{'|'.join(sorted(names))})[ :]{{0,2}}[+-]\d"


_OTHER_GAMES = {
    "Starfinder": re.compile(r"\b[EK]AC:? ?\d"),
    "fourth edition": re.compile(
        r"\bHP:? \d+[;,]? Bloodied:? \d|\bLevel \d+ (?:Elite |Solo )?(?:Skirmisher|Lurker)\b"
    ),
    "second edition AD&D": re.compile(r"\bTHAC0\b", re.I),
}
_THIRD = re.compile(
    r"\b(?:touch(?: AC)?|flat-footed|BAB|Base At\w+(?: ?/ ?Gr\w+)?|CM[BD]|Grp)[\s:]{1,40}[+-]?\d", re.I
)
_FORTITUDE = re.compile(r"\bFort(?:itude)?(?: save)?[\s:]{0,4}(?:[+-]{0,3} ?\d|/ ?Ref)", re.I)
_PERCEPTION = re.compile(r"\bPerception[\s:]{0,4}[+-]", re.I)
_FIFTH = re.compile(
    r"\bpassive\s(?:Perception|Wisdom)|\bChallenge[\s:]{1,4}[\d/]+\s\(|"
    r"\bProf(?:iciency)?(?: Bonus)?[ :]{1,3}\+\d"
    r"|\bMOD\s+SAVE\b|\bInitiative\s{1,4}[+-]\d+ \(\d+\)|\bHit Points[\s:]{1,4}\d+ \(\d+d\d"
    r"|\b(?:Saving Throws|Saves)[\s:]{1,4}(?:Str|Dex|Con|Int|Wis|Cha)|"
    r"\b(?:Str|Dex|Con|Int|Wis|Cha)\w* save[ :]{1,3}[+-]?\d|"
    + _with_bonus(FIFTH_SKILLS.keys() - SKILL_NAMES),
    re.I,
)
_PF2E_SKILL = re.compile(_with_bonus(PF2E_SKILLS.keys() - SKILL_NAMES), re.I)
_PF2E_ONLY_SKILL = re.compile(_with_bonus(PF2E_SKILLS.keys() - SKILL_NAMES - FIFTH_SKILLS.keys()), re.I)
_HEAD = 300
_BODY = 3000


def edition(head: str, body: str) -> System | None:
    """The block's game, or None if nothing says. Pathfinder 1e may count as 3.5, whose layouts it shares."""
    head, body = head[-_HEAD:], body[:_BODY]
    for game, mark in _OTHER_GAMES.items():
        if mark.search(head + body):
            raise RuleError(
                f"That is a {game} stat block. Use one from 3.5, Pathfinder, 5e or Pathfinder 2e."
            )
    three_saves = _FORTITUDE.search(body)
    modifiers, earlier = MODIFIERS.search(body), _THIRD.search(body)
    if earlier and not (modifiers and modifiers.start() < earlier.start()):
        return System.DND35
    if _PERCEPTION.search(body) and (LEVEL.search(head) or (three_saves and modifiers)):
        return System.PF2E
    if earlier:
        return System.DND35
    if (_PF2E_SKILL if three_saves else _PF2E_ONLY_SKILL).search(body):
        return System.PF2E
    if word := GAME_IN_HEADING.search(head):
        return system_named(word[1])
    if not three_saves and _FIFTH.search(body):
        return System.PF2E if LEVEL.search(head) else System.DND5E
    return None
