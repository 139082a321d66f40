"""The one way in: tell what a file or paste is, and hand it to its reader."""

import json
import re

from bs4.dammit import UnicodeDammit

from bot.importers.sheets.blocks.reader import read_blocks
from bot.importers.sheets.bounds import check_count, check_size
from bot.importers.sheets.exports import foundry, mythweavers, pcgen
from bot.importers.sheets.reading import Reading
from rules.core.errors import RuleError

_ACCEPTED = "Use a 3.5 or Pathfinder stat block, PCGen XML, Myth-Weavers JSON or Foundry D35E JSON."
_NOT_TEXT = (b"%PDF", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_MOST_PARTS = 200_000
_FENCE = re.compile(r"```\w*")
_JSON = re.compile(r'\{\s*["}]|\[\s*\{')
_XML = re.compile(r"<character[\s>]|<!DOCTYPE\s+(?!html)\w|<!ENTITY", re.I)


def read_sheets(data: bytes | str) -> list[Reading]:
    """Read every creature in a file or paste. There is at least one, or a `RuleError` says why not."""
    raw = data.encode(errors="replace") if isinstance(data, str) else data
    check_size(len(raw))
    text = decode(raw).strip("\ufeff \t\r\n")
    if fence := _FENCE.match(text):
        text = text[fence.end() :].removesuffix("```").strip()
    if "PCGVERSION:" in text[:200]:
        raise RuleError(f"A PCGen .pcg file stores choices, not totals. {pcgen.HOW_TO_EXPORT}")
    if _JSON.match(text):
        _check_parts(text, "[{")
        return _read_json(text)
    if text.startswith("<") and _XML.search(text, 0, 5000):
        _check_parts(text, "<")
        return [pcgen.read_pcgen(text)]
    if readings := read_blocks(text):
        return readings
    raise RuleError(f"No stat block was found there. {_ACCEPTED}")


def decode(data: bytes) -> str:
    """An uploaded file's text."""
    if data.startswith(_NOT_TEXT):
        raise RuleError("A PDF, picture or document cannot be read. Copy the text out of it, and paste that.")
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup or ""


def _check_parts(text: str, openers: str) -> None:
    if sum(map(text.count, openers)) > _MOST_PARTS:
        raise RuleError(f"That file has over {_MOST_PARTS:,} parts, far more than a sheet. Export just one.")


def _read_json(text: str) -> list[Reading]:
    try:
        data = json.loads(text, strict=False)
        exports = data if isinstance(data, list) else [data]
        check_count(len(exports))
        return [_read_export(export) for export in exports]
    except (ValueError, RecursionError):
        raise RuleError("That JSON is damaged or cut short. Export it again, and upload the file.") from None


def _read_export(export: object) -> Reading:
    if fields := mythweavers.find_fields(export):
        return mythweavers.read_mythweavers(fields)
    if system := foundry.find_system(export):
        return foundry.read_foundry(export, system)
    raise RuleError(f"That JSON holds no filled-in character that can be read. {_ACCEPTED}")
