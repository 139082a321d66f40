"""One made-up creature in every layout, with the sheet that each should give."""

import json

from rules.core.sheet import Sheet, Size, Stat, Trait

LURKER = Sheet(
    "Gutter Lurker",
    size=Size.SMALL,
    speed=20,
    climb=15,
    hp=19,
    hit_dice=3,
    ac=16,
    touch=13,
    bab=1,
    abilities=dict(
        zip(map(Stat, ("str", "dex", "con", "int", "wis", "cha")), (9, 15, None, 6, 8, 12), strict=True)
    ),
    bonuses={"init": 2, "fort": 1, "ref": 3, "will": -1, "grapple": -4, "hide": 9, "move silently": 6},
    traits=frozenset({Trait.UNDEAD}),
    complete=True,
)
ABILITIES = "Str 9, Dex 15, Con —, Int 6, Wis 8, Cha 12"
SKILLS = "Hide +9* (+13 in drains, Climb +2), Move Silently +6"
ROWS = [
    ("", "Gutter Lurker", "Gutter Queen"),
    ("", "Small Undead", "Large Undead (Fire)"),
    ("Hit Dice:", "3d12 (19 hp)", "8d12+3 (55 hp)"),
    ("Initiative:", "+2", "–1"),
    ("Speed:", "20 ft. in rags (4 squares), climb 15 ft.; base speed 30 ft.", "Fly 40 ft. (poor)"),
    (
        "Armor Class:",
        "16 (+1 size, +2 Dex, +3 natural), touch 13, flat-footed 14",
        "18, touch 8, flat-footed 18",
    ),
    ("Base Attack/Grapple:", "+1/–4", "+4/+12"),
    ("Attack:", "Touch +1 melee (1d4 Str)", "Slam +7 melee (1d8+6)"),
    ("Saves:", "Fort +1 (+5 against cold), Ref +3, Will –1", "Fort +2, Ref +1, Will +7"),
    ("Abilities:", ABILITIES, "Str 19, Dex 8, Con —, Int 10, Wis 12, Cha 16"),
    ("Skills:", SKILLS, "Listen +12"),
    ("Feats:", "Stealthy", "Toughness"),
]
SRD = "\n".join(f"{label} {value}".strip() for label, value, _ in ROWS)
LATE = f"""GUTTER LURKER    CR 2
Always CE Small undead
Init +2; Senses darkvision 60 ft.
AC 16, touch 13, flat-footed 14
hp 19 (3 HD)
Fort +1, Ref +3, Will −1; +2 against cold
Speed 20 ft. (4 squares), climb 15 ft.
Base Atk +1; Grp −4
Abilities {ABILITIES}
Feats Stealthy
Skills {SKILLS}
Possessions sack
When raging, it has these statistics:
AC 14, touch 11; hp 25; Climb +4
Net (Ex) The net has AC 10 and 5 hit points. Spot +4."""
PARAGRAPH = (
    "Gutter Lurker: Male drowned rogue 3; CR 2; Small undead; HD 3d12; hp 19; Init +2; Spd 20 ft., "
    "climb 15 ft.; AC 16 (flat-footed 14, touch 13); Base Atk +1; Grp -4; Atk +1 melee (1d4, claw); AL CE; "
    f"SV Fort +1, Ref +3, Will -1; {ABILITIES}.\nSkills and Feats: {SKILLS}; Stealthy."
)
PATHFINDER = """**Slate Runner CR 1**
**XP 400**
Human barbarian 2
CN Medium [humanoid](types#_humanoid) (human)
**Init** +2; **Senses** [Perception](skills#_perception) +5
### Defense
**AC** 13, touch 10, flat-footed 11 (+3 armor, +2 Dex, –2 rage)
**hp** 27 (2d12+9)
**Fort** +7, **Ref** +2, **Will** +2
**Immune** cold, fire
### Offense
**Speed** 40 ft. (30 ft. in armor)
### Tactics
**Base Statistics** When not raging, her statistics are **Init** +1; **hp** 23; **Str** 14, **Dex** 12;
**CMB** +4; **Skills** Climb +5.
### Statistics
**Str** 18, **Dex** 14, **Con** 18, **Int** 10, **Wis** 10, **Cha** 8
**Base Atk** +2; **CMB** +6 (+8 grapple); **CMD** 16 (18 vs. trip)
**Skills** Acrobatics +6 (+10 when jumping), Climb +7; **Racial Modifiers** Stealth +4
"""


def html_table(rows):
    cells = ("".join(f"<td>\n{cell}</td>" for cell in row) for row in rows)
    return "<table>" + "\n".join(f"<tr>{row}</tr>" for row in cells).replace("–", "&ndash;") + "</table>"


TABLES = {
    "browser": "\n".join("\t".join(row) for row in ROWS),
    "markdown": "\n".join(f"| **{label}** | {one} | | {other} |" for label, one, other in ROWS),
    "fixed width": "\n".join(f"  {label:24}{one:64}{other}".replace("–", "--") for label, one, other in ROWS),
    "html": html_table(ROWS),
    "a cell to a line": "\n".join(cell for row in ROWS for cell in row),
}

PCGEN = """<?xml version="1.0" encoding="UTF-8"?>
<character>
<basics><name>Zoë</name><bab>+6/+1</bab><size><long>Medium</long></size><hitdice>(4d10)+(2d6)+6</hitdice>
<move><move><name>Fly</name><rate>60 ft.</rate></move><move><name>Walk</name><rate>20'</rate></move></move>
</basics>
<abilities><ability><name><short>DEX</short></name><score>16</score><base>14</base></ability></abilities>
<hit_points><points>41</points></hit_points>
<armor_class><total>18</total><touch>13</touch></armor_class>
<skills>
<skill><name>Jump</name><ranks>2.0</ranks><skill_mod>-3</skill_mod></skill>
<skill><name>Tumble</name><ranks>0.0</ranks><skill_mod>1</skill_mod></skill>
</skills>
<saving_throws><saving_throw><name><long>reflex</long></name><total>+7</total></saving_throw></saving_throws>
</character>"""
MYTH_WEAVERS = {
    "_meta_sheet_data_version": "1",
    "Name": "Zoë",
    "Size": "M",
    "Level": "6",
    "HP": "41",
    "HPWounds": "12",
    "Speed": "20ft, fly 60",
    "AC": "18 (20 with shield)",
    "ACTouch": "13",
    "MABBase": "+6/+1",
    "Dex": "16",
    "Str": "",
    "Reflex": "+7",
    "Skill01": "Jump",
    "Skill01Rank": "2",
    "Skill01Mod": "-3",
    "Skill02": "Tumble",
    "Skill02Mod": "1",
}
FOUNDRY = {
    "abilities": {"dex": {"value": 14, "total": 16}},
    "attributes": {
        "hp": {"value": 12, "max": 41},
        "hd": {"total": 6},
        "bab": {"total": 6},
        "ac": {"normal": {"total": 18}, "touch": {"total": 13}},
        "speed": {"land": {"base": 30, "total": 20}, "fly": {"total": 60}, "swim": {"total": 0}},
        "savingThrows": {"ref": {"base": 4, "total": 7}},
    },
    "traits": {"size": "med"},
    "skills": {"jmp": {"rank": 2, "mod": -3}, "tmb": {"rank": 0, "mod": 1}},
}
HERO_LAB = """<?xml version="1.0" encoding="ISO-8859-1"?>
<document><public><character name="Zoë"><size name="Medium"/>
<health hitdice="4d10+2d6+6" hitpoints="41" currenthp="12"/>
<attributes><attribute name="Dexterity"><attrvalue text="14/16" base="14" modified="16"/></attribute>
</attributes>
<saves><save abbr="Ref" save="+7" base="+4"/></saves><armorclass ac="18" touch="13"/>
<movement><speed value="20"/><basespeed value="30"/><special name="Flight (60 feet, Good)"/></movement>
<skills><skill name="Jump" value="-3"/><skill name="Tumble" value="1" usable="no"/></skills>
<attack baseattack="+6"/><minions/></character></public></document>"""
EXPORTS = {
    "Hero Lab": HERO_LAB,
    "PCGen": PCGEN,
    "Myth-Weavers": json.dumps(MYTH_WEAVERS),
    "Myth-Weavers download": json.dumps({"sheet_data": {"jsondata": json.dumps(MYTH_WEAVERS)}}),
    "Foundry": json.dumps({"name": "Zoë", "system": FOUNDRY}),
    "Foundry 9": json.dumps({"name": "Zoë", "data": FOUNDRY}),
}
ZOE = Sheet(
    "Zoë",
    size=Size.MEDIUM,
    speed=20,
    fly=60,
    hp=41,
    hit_dice=6,
    ac=18,
    touch=13,
    bab=6,
    abilities={Stat.DEXTERITY: 16},
    bonuses={"ref": 7, "jump": -3},
    complete=True,
)
