"""Made-up creatures of 5e and Pathfinder 2e in every format, with the sheets that they should give."""

from rules.core.sheet import ABILITIES, Sheet, Size, System, Trait


def by_ability(*values):
    return dict(zip(ABILITIES, values, strict=True))


def saves(*values):
    return {f"{ability} save": value for ability, value in by_ability(*values).items()}


IMP = Sheet(
    "Chimney Imp",
    size=Size.SMALL,
    speed=25,
    climb=20,
    hp=22,
    hit_dice=2,
    ac=14,
    abilities=by_ability(8, 17, 13, 10, 12, 7),
    bonuses={"init": 3, "melee": 5, **saves(-1, 5, 1, 0, 3, -2), "sleight of hand": 5, "stealth": 7},
    traits=frozenset({Trait.FIREPROOF}),
    complete=True,
    system=System.DND5E,
)
_OF_2014 = """Chimney Imp
Small fiend (devil), lawful evil
Armor Class 14 (natural armor)
Hit Points 22 (5d6 + 5)
Speed 25 ft., climb 20 ft.
{}
Saving Throws Dex +5, Wis +3
Skills Sleight of Hand +5, Stealth +7
Damage Immunities fire, poison
Senses darkvision 60 ft., passive Perception 11
Challenge 2 (450 XP)
Soot Ball. The ball has AC 5 and 1 hit point.
Actions
Poker. Melee Weapon Attack: +5 to hit, reach 5 ft., one target."""
_OF_2024 = """Chimney Imp
Small or Tiny Fiend (Devil), Lawful Evil
AC 14 Initiative +3 (13)
HP 22 (5d6 + 5)
Speed 25 ft., Climb 20 ft.
{}
Skills Sleight of Hand +5, Stealth +7
Immunities Fire, Poison; Poisoned
Senses Darkvision 60 ft.; Passive Perception 11
CR 2 (XP 450; PB +2)
Actions
Poker. Melee Attack Roll: +5, reach 5 ft."""
_NAMES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
_SCORES = ("8 (−1)", "17 (+3)", "13 (+1)", "10 (+0)", "12 (+1)", "7 (−2)")
_ROWS = "Str 8 −1 −1 Dex 17 +3 +5 Con 13 +1 +1\nInt 10 +0 +0 Wis 12 +1 +3 Cha 7 −2 −2"
FIFTH_BLOCKS = {
    "2014 book": _OF_2014.format(f"{' '.join(_NAMES)}\n{' '.join(_SCORES)}"),
    "2014 web page": _OF_2014.format("\n".join(f"{n}\n{s}" for n, s in zip(_NAMES, _SCORES, strict=True))),
    "2014 markdown": _OF_2014.format(f"|{'|'.join(_NAMES)}|\n|{':-:|' * 6}\n|{'|'.join(_SCORES)}|"),
    "2024 book": _OF_2024.format(f"MOD SAVE MOD SAVE MOD SAVE\n{_ROWS}"),
    "2024 small capitals": _OF_2024.format(_ROWS.replace("Str", "S tr").replace("Wis", "W is")),
    "2024 in columns": _OF_2024.format(
        f"{' '.join(_NAMES)}\nScore 8 17 13 10 12 7\nMod -1 +3 +1 +0 +1 -2\nSave -1 +5 +1 +0 +3 -2"
    ),
    "2024 web page": _OF_2024.format("Mod\tSave\n" + _ROWS.upper().replace(" ", "\n")),
}

BAILIFF = Sheet(
    "Dock Bailiff",
    size=Size.MEDIUM,
    speed=25,
    swim=15,
    hp=31,
    hit_dice=2,
    ac=17,
    abilities=by_ability(16, 12, 14, 10, 14, 8),
    bonuses={"fort": 9, "ref": 6, "will": 7, "melee": 10, "athletics": 8, "river lore": 4, "perception": 7},
    complete=True,
    system=System.PF2E,
)
_PF2E = """{}
Perception +7 (+9 to spot smugglers); low-light vision
Languages Common
Skills Athletics +8 (+10 to Swim), River Lore +4
Str +3, Dex +1, Con +2, Int +0, Wis +2, Cha –1
Items boathook, wooden shield (Hardness 3, HP 12, BT 6)
AC 17 (19 with shield raised); Fort +9, Ref +6, Will +7
HP 31
Speed 25 feet, swim 15 feet
Melee [one-action] chilling touch +10 [+5/+0] (reach 10 feet), Damage 1d6+3 cold"""
PF2E_BLOCKS = {
    "book": _PF2E.format("DOCK BAILIFF CREATURE 2\nLN MEDIUM HUMAN HUMANOID"),
    "web page": _PF2E.format("Dock BailiffCreature 2\nLNMediumHumanHumanoid\nSource Large Ports pg. 3"),
    "a trait to a line": _PF2E.format("Dock Bailiff\nCreature 2\nUncommon\nMedium\nHuman"),
}


def modifier(kind, target, value=None, **more):
    return {"type": kind, "subType": target, "value": value, "restriction": "", **more}


def gear(definition, **state):
    return {"equipped": True, "definition": definition, **state}


# A wood elf, rogue 4 and then fighter 1, so proficiency is +3.
BEYOND = {
    "name": "Wren",
    "baseHitPoints": 29,
    "stats": [{"id": at, "value": score} for at, score in enumerate((10, 15, 14, 8, 12, 13), 1)],
    "bonusStats": [{"id": 5, "value": 2}],
    "overrideStats": [{"id": 4, "value": 12}],
    "race": {"sizeId": 4, "weightSpeeds": {"normal": {"walk": 30, "fly": 0}}},
    "classes": [
        {
            "level": 4,
            "isStartingClass": True,
            "classFeatures": [{"definition": {"id": 1, "requiredLevel": 1}}],
        },
        {
            "level": 1,
            "isStartingClass": False,
            "classFeatures": [{"definition": {"id": 2, "requiredLevel": 1}}],
        },
    ],
    "modifiers": {
        "race": [modifier("bonus", "dexterity-score", 2), modifier("set", "innate-speed-walking", 35)],
        "class": [
            modifier("proficiency", "dexterity-saving-throws", componentId=1, availableToMulticlass=False),
            modifier("proficiency", "strength-saving-throws", componentId=2, availableToMulticlass=False),
            modifier("proficiency", "thieves-tools", componentId=1),
            modifier("expertise", "stealth", componentId=1),
            modifier("bonus", "armored-armor-class", 1, componentId=2),
        ],
        "feat": [
            modifier("bonus", "hit-points-per-level", 2),
            modifier("bonus", "initiative", bonusTypes=[1]),
            modifier("bonus", "acrobatics", 2, restriction="on ice"),
        ],
    },
    "inventory": [
        gear({"armorTypeId": 2, "armorClass": 13}),
        gear({"armorTypeId": 4, "armorClass": 2}, equipped=False),
        gear(
            {"canAttune": True, "grantedModifiers": [modifier("bonus", "saving-throws", 1)]}, isAttuned=True
        ),
        gear(
            {"canAttune": True, "grantedModifiers": [modifier("set", "strength-score", 19)]}, isAttuned=False
        ),
    ],
    "characterValues": [{"typeId": 26, "valueId": "14", "value": 3}],
}


def effect(key, mode, value, **more):
    return {
        "name": key,
        "transfer": True,
        "changes": [{"key": f"system.{key}", "mode": mode, "value": value}],
        **more,
    }


def _taken(name, levels, die, gains):
    advancement = [{"type": "HitPoints", "value": dict(zip("1234", gains, strict=False))}]
    return {
        "type": "class",
        "name": name,
        "system": {"levels": levels, "hitDice": die, "advancement": advancement},
    }


FOUNDRY_5E = {
    "name": "Wren",
    "type": "character",
    "system": {
        "abilities": {
            ability: {"value": score, "proficient": int(ability == "dex")}
            for ability, score in by_ability(10, 17, 14, 12, 14, 13).items()
        },
        "attributes": {
            "ac": {"calc": "default"},
            "hp": {"value": 3, "max": None, "bonuses": {"level": "2"}},
            "init": {"bonus": "@prof"},
            "movement": {"walk": None},
        },
        "skills": {"ste": {"value": 2}, "prc": {"value": 1}, "acr": {"bonuses": {"check": "1d4"}}},
        "tools": {"thief": {"value": 1, "ability": "int"}},
        "traits": {"size": "med"},
    },
    "effects": [effect("attributes.ac.bonus", 2, "1"), effect("abilities.str.value", 4, "19", disabled=True)],
    "items": [
        _taken("Rogue", 4, "d8", ("max", "avg", "avg", 5)),
        _taken("Fighter", 1, "d10", ("avg",)),
        {"type": "race", "system": {"movement": {"walk": 35}}},
        {
            "type": "equipment",
            "system": {"equipped": True, "type": {"value": "medium"}, "armor": {"value": 13}},
        },
        {
            "type": "equipment",
            "system": {"equipped": False, "type": {"value": "shield"}, "armor": {"value": 2}},
        },
        {
            "type": "equipment",
            "system": {"equipped": True},
            "effects": [effect("bonuses.abilities.save", 2, "+1")],
        },
        {
            "type": "equipment",
            "system": {"equipped": False},
            "effects": [effect("attributes.movement.walk", 1, "2")],
        },
    ],
}
WREN_SKILLS = {"stealth": 9, "perception": 5, "acrobatics": 3, "persuasion": 1, "athletics": 0}
MYTH_WEAVERS_5E = {
    "_meta_sheet_data_version": "1",
    "name": "Wren",
    "size": "Medium",
    "level": "5",
    "proficiency_bonus": "3",
    "speed": "35 ft",
    "hp": "3",
    "max_hp": "49",
    "armor_class": "16",
    "initiative": "+6",
    **{ability.name.lower(): str(score) for ability, score in by_ability(10, 17, 14, 12, 14, 13).items()},
    **{f"{ability.name.lower()}_save": str(save) for ability, save in by_ability(1, 7, 3, 2, 3, 2).items()},
    **{f"{skill}_mod": str(total) for skill, total in WREN_SKILLS.items()},
}

PATHBUILDER = {
    "name": "Tamsin",
    "level": 4,
    "size": 1,
    "keyability": "dex",
    "attributes": {
        "ancestryhp": 6,
        "classhp": 8,
        "bonushp ": 2,
        "bonushpPerLevel": 1,
        "speed": 25,
        "speedBonus": 5,
    },
    "abilities": by_ability(10, 19, 14, 12, 12, 8),
    "proficiencies": {
        "perception": 4,
        "f ortitude": 2,
        "reflex": 4,
        "will": 4,
        "athletics": 0,
        " thievery": 4,
    },
    "mods": {"Thievery": {"Item Bonus": 1}, "Reflex": {"Item Bonus": 1}},
    "feats": [["Incredible Initiative", None]],
    "lores": [["Driving", 2]],
    "armor": [{"prof": "unarmored", "res": "resilient", "worn": True}],
    "acTotal": {"acTotal": 21},
}
_FOUNDRY_BAILIFF = {
    "abilities": {ability: {"mod": mod} for ability, mod in by_ability(3, 1, 2, 0, 2, -1).items()},
    "attributes": {
        "ac": {"value": 17},
        "hp": {"value": 4, "max": 31},
        "speed": {"value": 25, "otherSpeeds": [{"type": "swim", "value": 15}]},
    },
    "details": {"level": {"value": 2}},
    "saves": {"fortitude": {"value": 9}, "reflex": {"value": 6}, "will": {"value": 7}},
    "traits": {"size": {"value": "med"}, "value": ["human"]},
}
FOUNDRY_PF2E = {
    "name": "Dock Bailiff",
    "type": "npc",
    "system": _FOUNDRY_BAILIFF | {"perception": {"mod": 7}, "skills": {"athletics": {"base": 8}}},
    "items": [
        {"type": "melee", "system": {"bonus": {"value": 8}, "range": {"increment": 20}}},
        {"type": "melee", "system": {"bonus": {"value": 10}}},
        {"type": "lore", "name": "River Lore", "system": {"mod": {"value": 4}}},
    ],
}
OLD_FOUNDRY_PF2E = {
    "name": "Dock Bailiff",
    "type": "npc",
    "data": _FOUNDRY_BAILIFF | {"attributes": _FOUNDRY_BAILIFF["attributes"] | {"perception": {"value": 7}}},
    "items": [*FOUNDRY_PF2E["items"], {"type": "lore", "name": "Athletics", "data": {"mod": {"value": 8}}}],
}
