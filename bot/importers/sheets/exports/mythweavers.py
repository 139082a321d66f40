"""Myth-Weavers' JSON download, for its 3.5 sheet and both of its Pathfinder sheets."""

import json
from contextlib import suppress

from bot.importers.sheets.exports.values import at, scores, whole, words
from bot.importers.sheets.reading import Reading, assemble
from bot.importers.sheets.speeds import read_speeds
from bot.importers.sheets.vocabulary import size_named
from rules.core.errors import RuleError
from rules.core.sheet import ABILITIES, Sheet, Stat

_WRAPPERS = ("sheetdata", "sheet_data", "jsondata", "data")
_MARKS = ("_meta_sheet_data_version", "Skill01", "skill_1_name", "strength_score", "StrMod")
_DEEPEST = 4
_SKILL_ROWS = range(1, 81)


def find_fields(data: object, depth: int = _DEEPEST) -> dict[str, object] | None:
    """The sheet's own fields, inside whatever the site wrapped them in. None if this is no such sheet."""
    if isinstance(data, str):
        with suppress(ValueError):
            data = json.loads(data, strict=False)
    if not isinstance(data, dict):
        return None
    if any(mark in data for mark in _MARKS):
        return data
    inner = (find_fields(data.get(wrapper), depth - 1) for wrapper in _WRAPPERS if depth)
    return next(filter(None, inner), None)


def read_mythweavers(fields: dict[str, object]) -> Reading:
    """Read the totals that the player typed or the sheet worked out."""

    def text(*keys: str) -> str:
        return next(filter(None, (words(at(fields, key)) for key in keys)), "")

    def value(*keys: str) -> int | None:
        return whole(text(*keys))

    if "proficiency_bonus" in fields:
        raise RuleError("That is a fifth edition Myth-Weavers sheet. Use a 3.5 or Pathfinder 1e one.")
    speeds = read_speeds(text("Speed", "movespeed_move"))
    skills, unranked = _skills(fields)
    sheet = Sheet(
        text("Name", "name"),
        size=size_named(text("Size", "size").partition(" ")[0].rstrip(".")),
        speed=speeds.land,
        fly=value("movespeed_fly") or speeds.fly,
        swim=value("movespeed_swim") or speeds.swim,
        climb=value("movespeed_climb") or speeds.climb,
        hp=value("HP", "max_hp", "hp"),
        hit_dice=value("Level", "level"),
        ac=value("AC", "ac_total"),
        touch=value("ACTouch", "ac_touch"),
        bab=value("MABBase", "BAB", "GABBase", "CMBBase", "RABBase", "mab_base", "cmb_base"),
        cmd=value("CMD", "ac_cmd"),
        abilities=scores({a: text(a.title(), f"{a.name.lower()}_score") for a in ABILITIES}),
        complete=any(bonus is not None for bonus in skills.values()),
    )
    if not sheet.abilities and sheet.hp is None:
        raise RuleError("That Myth-Weavers sheet is not filled in. Fill it in, save, and download it again.")
    bonuses: dict[str, int | None] = {
        Stat.INITIATIVE: value("Init", "init_total"),
        Stat.FORTITUDE: value("Fort", "fortitude_total"),
        Stat.REFLEX: value("Reflex", "reflex_total"),
        Stat.WILL: value("Will", "will_total"),
        Stat.GRAPPLE: value("GBAB"),
        "cmb": value("CMB", "cmb_ab"),
    }
    return assemble(sheet, skills | bonuses, unranked=unranked)


def _skills(fields: dict[str, object]) -> tuple[dict[str, int | None], set[str]]:
    totals: dict[str, int | None] = {}
    unranked = set()
    for row in _SKILL_ROWS:
        for name_key, total_key, ranks_key in (
            (f"Skill{row:02}", f"Skill{row:02}Mod", f"Skill{row:02}Rank"),
            (f"skill_{row}_name", f"skill_{row}_skill_mod", f"skill_{row}_rank"),
        ):
            name = words(fields.get(name_key)).lower().strip("*† ")
            if name and name not in totals:
                totals[name] = whole(fields.get(total_key))
                if not words(fields.get(ranks_key)).strip("0."):
                    unranked.add(name)
    return totals, unranked
