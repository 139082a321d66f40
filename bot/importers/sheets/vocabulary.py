"""What people and books call the things on a sheet."""

import unicodedata

from rules.core.sheet import ABILITIES, SAVES, SKILLS, Size, Stat

_OTHER_SKILLS = (
    "acrobatics, appraise, autohypnosis, bluff, craft, decipher script, disguise, fly, forgery, "
    "gather information, knowledge, linguistics, perception, perform, profession, psicraft, sense motive, "
    "sleight of hand, speak language, spellcraft, stealth, survival, use magic device, use psionic device, "
    "alchemy, animal empathy, control shape, innuendo, intuit direction, martial lore, pick pocket, "
    "read lips, scry, truespeak, wilderness lore"
)
SKILL_NAMES = frozenset({*map(str, SKILLS), *_OTHER_SKILLS.split(", ")})
PATHFINDER_ONLY = frozenset({"acrobatics", "perception", "stealth", "cmb"})
ABILITY_NAMES = {name: stat for stat in ABILITIES for name in (str(stat), stat.name.lower())}
SAVE_NAMES = {name: stat for stat in SAVES for name in (str(stat), stat.name.lower())}
SIZE_NAMES = {size.lower(): size for size in Size}
SIZE_INITIALS = {size[0].lower(): size for size in Size}
ROLL_NAMES = (
    ABILITY_NAMES
    | SAVE_NAMES
    | {name: stat for stat in Stat for name in (str(stat), stat.title_case.lower())}
    | {"grp": Stat.GRAPPLE, "attack": Stat.MELEE, "reflexes": Stat.REFLEX}
)

_RESPELLED = "\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000ﬀﬁﬂﬃﬄ＋，：；（）"
_TYPESET = (
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\uff0d", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200e\u200f\u2060\ufeff", "")
    | dict.fromkeys("’′", "'")
    | {character: unicodedata.normalize("NFKC", character) for character in _RESPELLED}
)


def plain_characters(text: str) -> str:
    """Undo typesetting: ligatures, odd spaces, curly quotes, and every dash that stands for a minus."""
    for typeset, plain in _TYPESET.items():
        text = text.replace(typeset, plain)
    return text


def size_named(word: str) -> Size | None:
    """The size with this name or initial."""
    word = word.strip().lower()
    return SIZE_NAMES.get(word) or SIZE_INITIALS.get(word)
