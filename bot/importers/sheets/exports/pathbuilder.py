"""Pathbuilder 2's JSON export. It stores ranks and parts, so the totals are worked out here."""

from bot.importers.sheets.exports.values import at, entries, whole, words
from bot.importers.sheets.reading import Reading, assemble
from bot.importers.sheets.vocabulary import PF2E_SKILLS, size_named
from rules.core.errors import RuleError
from rules.core.sheet import ABILITIES, SAVES, Sheet, Size, Stat, System, ability_modifier

_SIZES = dict(enumerate((Size.TINY, Size.SMALL, Size.MEDIUM, Size.LARGE, Size.HUGE)))
_RESILIENT = {"resilient": 1, "greaterresilient": 2, "majorresilient": 3}
_STRENGTH_FOR_ANY = {"light": 12, "medium": 16, "heavy": 18}
"""The score at which no ordinary armour of a kind has a check penalty."""
_ITEM_BONUS = "itembonus"
_INCREDIBLE_INITIATIVE = 2
_FULL_IMPROVISATION = 7


def find_build(export: object) -> object | None:
    """The character, inside the export's wrapper or alone. None if this is no such file."""
    return next(
        (p for p in (at(export, "build"), export) if at(p, "proficiencies") and at(p, "keyability")), None
    )


def read_pathbuilder(build: object) -> Reading:
    """Work out the totals that Pathbuilder would show."""
    level = whole(at(build, "level"))
    given = _trimmed(at(build, "abilities"))
    scores = {ability: score for ability in ABILITIES if (score := whole(given.get(ability))) is not None}
    if not level or len(scores) < len(ABILITIES):
        raise RuleError("That Pathbuilder export has no level or ability scores. Choose Export JSON again.")
    parts = {name: whole(value) or 0 for name, value in _trimmed(at(build, "attributes")).items()}
    ranks = {name: whole(rank) or 0 for name, rank in _trimmed(at(build, "proficiencies")).items()}
    lores = {
        _lore(lore[0]): whole(lore[1]) or 0 for lore in map(entries, entries(at(build, "lores"))) if lore[1:]
    }
    ranks |= lores
    if not all(ranks.get(name) for name in ("perception", "fortitude", "reflex", "will")):
        raise RuleError("That Pathbuilder export has no class yet, or is damaged. Choose Export JSON again.")
    mods = _trimmed(at(build, "mods"))
    feats = {words(feat[0]).lower() for feat in map(entries, entries(at(build, "feats"))) if feat}
    worn = [armour for armour in entries(at(build, "armor")) if at(armour, "worn")]
    rune = max((_RESILIENT.get(_key(at(suit, "res")), 0) for suit in worn), default=0)
    improvised = _improvised(level) if "untrained improvisation" in feats else 0

    def total(name: str, ability: Stat, item: int = 0) -> int:
        extras = {kind: whole(bonus) or 0 for kind, bonus in _trimmed(mods.get(_key(name))).items()}
        extras[_ITEM_BONUS] = max(item, extras.get(_ITEM_BONUS, 0))
        training = ranks[name] + level if ranks.get(name) else improvised
        return ability_modifier(scores[ability]) + training + sum(extras.values())

    each_level = (
        parts.get("classhp", 0)
        + parts.get("bonushpperlevel", 0)
        + ability_modifier(scores[Stat.CONSTITUTION])
    )
    sheet = Sheet(
        words(at(build, "name")),
        size=size_named(words(at(build, "sizeName")))
        or _SIZES.get(size if (size := whole(at(build, "size"))) is not None else -1),
        speed=parts["speed"] + parts.get("speedbonus", 0) if "speed" in parts else None,
        hp=parts.get("ancestryhp", 0) + parts.get("bonushp", 0) + level * each_level
        if "classhp" in parts
        else None,
        hit_dice=level,
        ac=whole(at(build, "acTotal", "acTotal")),
        abilities=dict(scores),
        complete=True,
        system=System.PF2E,
    )
    abilities = PF2E_SKILLS | {name: Stat.INTELLIGENCE for name in lores if name != "none selected lore"}
    skills = {name: total(name, ability) for name, ability in abilities.items()}
    bonuses: dict[str, int | None] = {
        **{save: total(save.name.lower(), save.ability, rune) for save in SAVES},
        Stat.INITIATIVE: skills["perception"] + _INCREDIBLE_INITIATIVE
        if "incredible initiative" in feats
        else None,
        **skills,
    }
    unranked = [
        n for n, a in abilities.items() if not ranks.get(n) and skills[n] == ability_modifier(scores[a])
    ]
    hampered = any(scores[Stat.STRENGTH] < _STRENGTH_FOR_ANY.get(words(at(suit, "prof")), 0) for suit in worn)
    notes = ("The export gives no armour check penalty. If you have one, change the skills that it lowers.",)
    return assemble(sheet, bonuses, unranked=unranked, notes=notes if hampered else ())


def _trimmed(values: object) -> dict[str, object]:
    """Some keys have stray spaces, as in " thievery" and "f ortitude"."""
    return {_key(key): value for key, value in values.items()} if isinstance(values, dict) else {}


def _key(name: object) -> str:
    return words(name).lower().replace(" ", "")


def _lore(topic: object) -> str:
    return f"{words(topic).lower().removesuffix(' lore')} lore"


def _improvised(level: int) -> int:
    """What Untrained Improvisation adds, by the rules of 2019."""
    return level if level >= _FULL_IMPROVISATION else level // 2
