"""What an import read, shown before anything is saved."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.importers.sheets.reading import Reading
from bot.importers.sheets.summary import caveats, sheet_lines
from bot.render.cards.saved_items import sheet_text
from bot.render.components import Button, Option, Screen, address, menus
from bot.render.text import plain
from bot.storage.library import ItemKind

_SAVE_AS = {ItemKind.CHARACTERS: "Save as my character", ItemKind.CREATURES: "Save as an NPC"}


def choice_screen(readings: Sequence[Reading], draft: int, kind: ItemKind | None) -> Screen:
    """Ask which of several creatures is meant. With no kind, the user has yet to say what it is for."""
    options = [
        Option(reading.sheet.name or "No name", str(at), " · ".join(sheet_lines(reading.sheet)[:3]))
        for at, reading in enumerate(readings)
    ]
    rows = menus("Pick one to see", options, "import-pick", draft, kind)
    text = f"I found {len(readings)} creatures. Which one?"
    if kind is not ItemKind.CHARACTERS:
        rows.append([Button("Save all as NPCs", address("import-all", draft))])
        if partial := sum(bool(reading.missing) for reading in readings):
            text += f"\n{partial} of them lack some values. Pick one to see which."
    return Screen(text, rows)


def preview_screen(readings: Sequence[Reading], at: int, draft: int, kind: ItemKind | None) -> Screen:
    """One creature as it was read, with what was not."""
    reading = readings[at]
    labels = {kind: "Save"} if kind else _SAVE_AS
    buttons = [
        Button(label, address("import-save", draft, where, at), ButtonStyle.success)
        for where, label in labels.items()
    ]
    buttons.append(Button("Change…", address("import-change", draft, kind, at)))
    if len(readings) > 1:
        buttons.append(Button("Pick another", address("import-list", draft, kind)))
    lines = [sheet_text(reading.sheet), *(f"⚠️ {plain(line)}" for line in caveats(reading))]
    return Screen("\n".join([*lines, "-# Nothing is saved yet."]), [buttons])
