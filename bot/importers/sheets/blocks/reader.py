"""Text in, creatures out."""

import re

from bot.importers.sheets.blocks.heading import read_heading
from bot.importers.sheets.blocks.markup import CELL_BREAK, plain_text
from bot.importers.sheets.blocks.numbers import Numbers
from bot.importers.sheets.blocks.skills import read_senses, read_skills
from bot.importers.sheets.blocks.splitting import Block, split_blocks
from bot.importers.sheets.blocks.tables import split_columns
from bot.importers.sheets.bounds import check_count
from bot.importers.sheets.reading import Reading, assemble, traits_of_type
from rules.core.errors import RuleError
from rules.core.sheet import Sheet, System

_FEWEST_VALUES = 3
_MOST_LINES = 600
_LONGEST = 9000
_LONGEST_TOGETHER = 350_000
"""How many characters are searched, for one creature and for all. Numbers come before descriptions."""
_TACTICS = re.compile(
    r"(?:\n(?:Tactics|TACTICS)\b|Before Combat|During Combat|Base Statistics).*?"
    r"(?:(?<!Base\s)(?i:statistics)(?=\sStr)|(?=\nStr \S+ Dex [^\n]*Cha )|\Z)",
    re.S,
)
_OTHER_STATE = re.compile(
    r"(?:\n|(?<=[.;] ))(?:(?:When|While|If|Without)\b|Rag(?:e|ing)\b[^\n,]{0,20}:)"
    r"(?:[^\n]|(?<=[,;:])\n)*",
)
_DESCRIPTIONS = re.compile(r"\((?:Ex|Su|Sp)\)")
_LAST_ABILITY = re.compile(r"\bCha\W{0,2}\d", re.I)
_OTHER_NUMBERS = re.compile(r"Base Statistics|(?:when|while) (?:not )?raging", re.I)


def read_blocks(text: str) -> list[Reading]:
    """Every creature whose stat block is in the text."""
    blocks: list[Block] = []
    for block in split_blocks(plain_text(text)):
        blocks += split_columns(block)
        check_count(len(blocks))
    longest = min(_LONGEST, _LONGEST_TOGETHER // max(1, len(blocks)))
    readings = [_read(block, longest) for block in blocks]
    return [reading for reading in readings if sum(reading.found.values()) >= _FEWEST_VALUES]


def _read(block: Block, longest: int) -> Reading:
    heading = read_heading(block.head, rated=not block.body.lower().startswith("hit dice"))
    whole = _tidy(f"{heading.rest}\n{block.body}")[:longest]
    if "passive Perception" in whole:
        raise RuleError("That is a fifth edition stat block. Use a 3.5 or Pathfinder 1e one.")
    text = _OTHER_STATE.sub("", _TACTICS.sub("\n", whole))
    numbers = Numbers(_before_descriptions(text))
    skills = read_skills(text)
    speeds = numbers.speeds()
    cmd = numbers.maneuver_defence()
    sheet = Sheet(
        heading.name,
        size=heading.size,
        speed=speeds.land,
        fly=speeds.fly,
        swim=speeds.swim,
        climb=speeds.climb,
        hp=numbers.hit_points(),
        hit_dice=numbers.hit_dice(),
        ac=numbers.armour_class(),
        touch=numbers.touch(),
        bab=numbers.base_attack(),
        cmd=cmd,
        abilities=numbers.abilities(),
        traits=traits_of_type(heading.creature_type) | numbers.traits(),
        complete=skills is not None,
        system=System.DND35 if cmd is None else System.PF1,
    )
    aside = _OTHER_NUMBERS.search(whole)
    notes = (f"The main numbers were read, and not those under “{aside[0]}”.",) if aside else ()
    return assemble(sheet, numbers.bonuses() | read_senses(text) | (skills or {}), notes=notes)


def _tidy(text: str) -> str:
    """One space between words, and one break between lines."""
    lines = filter(None, text.replace(CELL_BREAK, "\n").split("\n", _MOST_LINES))
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def _before_descriptions(text: str) -> str:
    """The text as far as its special abilities, whose webs and mounts have numbers of their own."""
    abilities = _LAST_ABILITY.search(text)
    description = abilities and _DESCRIPTIONS.search(text, abilities.end())
    return text[: description.start()] if description else text
