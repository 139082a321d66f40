"""Formats that people send and that cannot be read, each with a way that works."""

import re

from bot.importers.sheets.exports import herolab, pcgen
from bot.importers.sheets.exports.values import at
from rules.core.errors import RuleError

_PASTE = "Paste its stat block as text, or type its numbers in."
_BEYOND = (
    "Make the character public, save the page "
    "character-service.dndbeyond.com/character/v5/character/ followed by its number, and upload that."
)
_FILES = {
    b"%PDF": "That is a PDF. Copy the text out of it, and paste that.",
    b"PK\x03\x04": (
        "That is a zipped file, such as a Word document or a Hero Lab portfolio. "
        f"Copy the text out of it, and paste that. {herolab.HOW_TO_EXPORT}"
    ),
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"GIF8"), f"That is a picture. {_PASTE}"),
    **dict.fromkeys(
        (b"\xd0\xcf\x11\xe0", b"{\\rtf"), "That is a document. Copy the text out of it, and paste that."
    ),
}
_TEXTS = {
    r"(?s:.{0,200})PCGVERSION:": f"A PCGen .pcg file stores choices, not totals. {pcgen.HOW_TO_EXPORT}",
    r"\S{0,40}(?:dndbeyond\.com|ddb\.ac)/\S*$": f"That is a D&D Beyond link, and I open no links. {_BEYOND}",
    r"\S{0,40}pathbuilder2e\.com/\S*$|\d{5,7}$": (
        "That is a Pathbuilder link or code, and I open no links. "
        "Choose Export JSON and View JSON there, save that page, and upload it."
    ),
    r"<?https?://\S*$": f"That is a link, and I open no links. {_PASTE}",
    r"(?s:.{0,600})^(?:abilityMods|stats): ?\[": (
        "That is the source of an Obsidian stat block. Copy the block as it is displayed, and paste that."
    ),
}
_JSON_KEYS = {
    ("portfolio", "actors"): "a Hero Lab Online export",
    ("schema_version",): "a Roll20 export",
    ("attribs",): "a Roll20 export",
    ("creatureProperties",): "a Dicecloud export",
    ("monster",): "a 5etools bestiary",
    ("str", "dex", "ac", "hp", "source"): "a 5etools creature",
    ("hit_points", "armor_class"): "an Open5e or 5e API creature",
    ("cloudStorageIdentifier",): "a Pathbuilder backup, and not its Export JSON",
}
ACCEPTED = (
    "Use a stat block from 3.5, Pathfinder, 5e or Pathfinder 2e; XML from PCGen or Hero Lab; "
    "or JSON from D&D Beyond, Pathbuilder 2, Foundry or Myth-Weavers."
)


def refuse_binary(data: bytes) -> None:
    """Refuse a file that is not text."""
    for start, advice in _FILES.items():
        if data.startswith(start):
            raise RuleError(advice)


def refuse_text(text: str) -> None:
    """Refuse a link, or text that only a program can make sense of."""
    for pattern, advice in _TEXTS.items():
        if re.match(pattern.replace("$", r"\Z"), text[:3000], re.M):
            raise RuleError(advice)


def json_refusal(export: object) -> RuleError:
    """Why some JSON that no reader took cannot be read."""
    if at(export, "success") is False:
        return RuleError(
            "That is a site's error message, and holds no character. Make it public, and save it again."
        )
    for keys, name in _JSON_KEYS.items():
        if all(at(export, key) is not None for key in keys):
            return RuleError(f"That is {name}, which cannot be read. {_PASTE}")
    return RuleError(f"That JSON holds no filled-in character that can be read. {ACCEPTED}")


def xml_refusal(root: str) -> RuleError:
    """Why XML with this outermost element cannot be read."""
    name = {
        **dict.fromkeys(("root", "charsheet"), "a Fantasy Grounds export"),
        "pc": "a Fight Club 5e export",
    }.get(root, "XML of an unknown kind")
    return RuleError(f"That is {name}, which cannot be read. {_PASTE}")
