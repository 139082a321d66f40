"""What people and books call the things on a sheet."""

import re
import unicodedata

from rules.sheet import ABILITIES, SAVES, SKILLS, Size, Stat

_OTHER_SKILLS = (
    "acrobatics, appraise, autohypnosis, bluff, craft, decipher script, disguise, fly, forgery, "
    "gather information, knowledge, linguistics, perception, perform, profession, psicraft, sense motive, "
    "sleight of hand, speak language, spellcraft, stealth, survival, use magic device, use psionic device"
)
SKILL_NAMES = frozenset({*map(str, SKILLS), *_OTHER_SKILLS.split(", ")})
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

_DASHES = re.compile("[\u2010-\u2015\u2212]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")


def plain_characters(text: str) -> str:
    """Undo typesetting: ligatures, wide spaces, curly quotes, and every dash that stands for a minus."""
    text = _DASHES.sub("-", _INVISIBLE.sub("", text))
    return unicodedata.normalize("NFKC", text).replace("’", "'").replace("′", "'")


def size_named(word: str) -> Size | None:
    """The size with this name or initial."""
    word = word.strip().lower()
    return SIZE_NAMES.get(word) or SIZE_INITIALS.get(word)
