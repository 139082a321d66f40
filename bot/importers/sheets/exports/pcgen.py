"""PCGen's XML export."""

import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from bot.importers.sheets.exports.values import scores, whole, words
from bot.importers.sheets.reading import Reading, assemble, traits_of_type
from bot.importers.sheets.speeds import read_speeds
from bot.importers.sheets.vocabulary import ABILITY_NAMES, SAVE_NAMES, size_named
from rules.core.bounds import MAX_BONUSES
from rules.core.errors import RuleError
from rules.core.sheet import Sheet, Stat

_PIECE = 1 << 16
HOW_TO_EXPORT = "In PCGen, choose File, Export, and the sheet csheet_fantasy_generic_export.xml."


def read_pcgen(text: str) -> Reading:
    """Read the totals that PCGen worked out."""
    root = _parse(text)
    if root.find("basics") is None or whole(root.findtext("armor_class/total")) is None:
        raise RuleError(f"That XML holds no character's totals. {HOW_TO_EXPORT}")

    def value(path: str) -> int | None:
        return whole(root.findtext(path))

    moves = [f"{move.findtext('name')} {move.findtext('rate')}" for move in root.findall("basics/move/move")]
    speeds = read_speeds(", ".join(sorted(moves[:9], key=lambda move: not move.startswith("Walk"))))
    abilities = _named(root, "abilities/ability", "name/short")
    saves = _named(root, "saving_throws/saving_throw", "name/long")
    skills = _named(root, "skills/skill", "name")
    dice = re.findall(r"(\d{1,3})d\d", words(root.findtext("basics/hitdice")))
    bab = value("basics/bab")
    sheet = Sheet(
        words(root.findtext("basics/name")),
        size=size_named(words(root.findtext("basics/size/long"))),
        speed=speeds.land,
        fly=speeds.fly,
        swim=speeds.swim,
        climb=speeds.climb,
        hp=value("hit_points/points"),
        hit_dice=sum(map(int, dice)) or None,
        ac=value("armor_class/total"),
        touch=value("armor_class/touch"),
        bab=value("attack/melee/bab") if bab is None else bab,
        cmd=value("attack/cmb/defense"),
        abilities=scores(
            {
                ABILITY_NAMES[name]: e.findtext("score")
                for name, e in abilities.items()
                if name in ABILITY_NAMES
            }
        ),
        traits=traits_of_type(words(root.findtext("basics/type"))),
        complete=bool(skills),
    )
    bonuses: dict[str, int | None] = {
        Stat.INITIATIVE: value("initiative/total"),
        **{SAVE_NAMES[name]: whole(e.findtext("total")) for name, e in saves.items() if name in SAVE_NAMES},
        Stat.GRAPPLE: value("attack/grapple/total"),
        "cmb": value("attack/cmb/total"),
        **{name: whole(skill.findtext("skill_mod")) for name, skill in skills.items()},
    }
    unranked = [name for name, skill in skills.items() if whole(skill.findtext("ranks")) == 0]
    return assemble(sheet, bonuses, unranked=unranked)


def _named(root: Element, path: str, name: str) -> dict[str, Element]:
    return {words(element.findtext(name)).lower(): element for element in root.findall(path)[:MAX_BONUSES]}


def _parse(text: str) -> Element:
    """Parse with no DTD and no namespaces, the two ways in which a small file can grow huge."""

    def refuse(*_: object) -> None:
        raise RuleError(f"That XML declares a DOCTYPE or entities, which are not read. {HOW_TO_EXPORT}")

    tree = TreeBuilder()
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse
    parser.StartElementHandler = tree.start
    parser.EndElementHandler = tree.end
    parser.CharacterDataHandler = tree.data
    data = text.encode(errors="replace")
    try:
        for at in range(0, len(data), _PIECE):  # Other threads run between the pieces.
            parser.Parse(data[at : at + _PIECE])
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        raise RuleError(f"That XML is damaged or cut short at line {error.lineno}. {HOW_TO_EXPORT}") from None
    return tree.close()
