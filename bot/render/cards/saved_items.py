"""Private screens about saved sheets and scenes."""

from collections.abc import Sequence
from hashlib import blake2b

from bot.importers.sheets.summary import sheet_lines
from bot.render.components import Option, Row, menus
from bot.render.text import clip, plain
from rules.core.sheet import Sheet

_SHEET_LIMIT = 1300  # of a message's 2,000, which leaves room for what is said around it


def handle(name: str) -> str:
    """What stands for a name in a component's id, where the name itself might not fit."""
    return blake2b(name.casefold().encode(), digest_size=8).hexdigest()


def sheet_text(sheet: Sheet) -> str:
    """A whole sheet, under its name."""
    lines = [plain(line) for line in sheet_lines(sheet)] or ["No numbers yet."]
    return clip("\n".join([f"**{plain(sheet.name or 'No name')}**", *lines]), _SHEET_LIMIT)


def name_menus(prompt: str, names: Sequence[str], verb: str, *parts: object) -> list[Row]:
    """Lists of saved names, whose values are their handles."""
    return menus(prompt, [Option(name, handle(name)) for name in names], verb, *parts)
