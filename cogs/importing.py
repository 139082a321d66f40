"""Importing sheets: from a form, a file or a message, through a preview, to the saved items."""

import discord
from discord import app_commands
from msgspec import structs

from bot.discord_io.reply import Interaction, Reply
from bot.discord_io.routes import answers, route
from bot.discord_io.uploads import download, read_aside
from bot.importers.sheets.importer import read_sheets
from bot.importers.sheets.reading import Reading
from bot.importers.sheets.typed import amend
from bot.pipeline.acting import drafts_of, library_of
from bot.pipeline.saving import answer_and_resheet, keep
from bot.render.cards.previews import choice_screen, preview_screen
from bot.render.cards.saved_items import sheet_text
from bot.render.components import Button, Field, Screen, address, form
from bot.render.text import listing, plain
from bot.storage.drafts import PREVIEWS
from bot.storage.library import ItemKind, SavedItem
from cogs.shared.saved_items import sheet_fields
from rules.core.cast import clean_name, one_line
from rules.core.errors import MAX_NAME
from rules.core.sheet import Sheet

FILE = "A stat block as text, PCGen XML, or Myth-Weavers or Foundry D35E JSON. Leave it out to paste."

_BOX_LENGTH = 4000
_PASTE_FIELDS = (
    Field(
        "text", "Stat block", "3.5 or Pathfinder, from a page or a PDF.", required=True, length=_BOX_LENGTH
    ),
    Field("more", "The rest, if it did not fit", length=_BOX_LENGTH),
)


async def begin_import(interaction: Interaction, kind: ItemKind, file: discord.Attachment | None) -> None:
    """Read the file, or ask for a paste."""
    if file:
        await _read(interaction, kind, await download(file))
    else:
        await Reply.to(interaction).ask(form("Paste a stat block", address("paste", kind), _PASTE_FIELDS))


@route("paste")
async def submit_paste(interaction: Interaction, kind: str) -> None:
    """Read what was pasted."""
    await _read(interaction, ItemKind(kind), "\n".join(answers(interaction).values()))


@app_commands.context_menu(name="Import stat block")
async def import_message(interaction: Interaction, message: discord.Message) -> None:
    """Read a message's file, or else its text."""
    files = [file for file in message.attachments if not (file.content_type or "").startswith("image/")]
    await _read(interaction, None, await download(files[0]) if files else _text_of(message))


def _text_of(message: discord.Message) -> str:
    parts: list[str | None] = [message.content, *(forward.content for forward in message.message_snapshots)]
    for embed in message.embeds:
        parts += [embed.title, embed.description, *(f"{field.name} {field.value}" for field in embed.fields)]
    return "\n".join(filter(None, parts))


async def _read(interaction: Interaction, kind: ItemKind | None, data: bytes | str) -> None:
    readings = _named_apart(await read_aside(read_sheets, data))
    draft = interaction.id
    await drafts_of(interaction).put(draft, PREVIEWS, readings)
    several = len(readings) > 1
    await Reply.to(interaction).private(
        choice_screen(readings, draft, kind) if several else preview_screen(readings, 0, draft, kind)
    )


def _named_apart(readings: list[Reading]) -> list[Reading]:
    """The readings, each with a name of its own, so that saving one never overwrites another."""
    named: dict[str, Reading] = {}
    for reading in readings:
        name = stem = one_line(reading.sheet.name) or "Unnamed"
        number = 1
        while name.casefold() in named:
            number += 1
            name = f"{stem[: MAX_NAME - 4]} {number}"
        notes = reading.notes if reading.sheet.name else (*reading.notes, "No name was found. Press Change….")
        sheet = structs.replace(reading.sheet, name=name)
        named[name.casefold()] = structs.replace(reading, sheet=sheet, notes=notes)
    return list(named.values())


async def _readings(interaction: Interaction, draft: str) -> list[Reading]:
    return await drafts_of(interaction).get(int(draft), PREVIEWS)


def _kind(part: str) -> ItemKind | None:
    return ItemKind(part) if part else None


@route("import-list")
async def list_creatures(interaction: Interaction, draft: str, kind: str) -> None:
    """Go back to the creatures that were found."""
    readings = await _readings(interaction, draft)
    await Reply.to(interaction).private(choice_screen(readings, int(draft), _kind(kind)))


@route("import-pick")
async def pick_creature(interaction: Interaction, draft: str, kind: str, _list: str, at: str) -> None:
    """Preview one of several."""
    readings = await _readings(interaction, draft)
    await Reply.to(interaction).private(preview_screen(readings, int(at), int(draft), _kind(kind)))


@route("import-change")
async def press_change(interaction: Interaction, draft: str, kind: str, at: str) -> None:
    """Ask for a name, and for whatever was not read."""
    fields = sheet_fields((await _readings(interaction, draft))[int(at)].sheet.name)
    await Reply.to(interaction).ask(form("Before saving", address("import-changed", draft, kind, at), fields))


@route("import-changed")
async def submit_change(interaction: Interaction, draft: str, kind: str, at: str) -> None:
    """Preview the creature again, changed."""
    readings, typed = await _readings(interaction, draft), answers(interaction)
    reading = readings[int(at)]
    sheet = structs.replace(reading.sheet, name=clean_name(typed.get("name", "")))
    sheet = amend(sheet, typed["line"]) if "line" in typed else sheet
    untrained = {skill: bonus for skill, bonus in reading.untrained.items() if skill not in sheet.bonuses}
    readings[int(at)] = Reading(sheet, untrained)
    readings = _named_apart(readings)
    await drafts_of(interaction).put(int(draft), PREVIEWS, readings)
    await Reply.to(interaction).private(preview_screen(readings, int(at), int(draft), _kind(kind)))


@route("import-save")
async def save_one(interaction: Interaction, draft: str, kind: str, at: str) -> None:
    """Save the creature in the preview."""
    readings = await _readings(interaction, draft)
    sheet = await _with_items(interaction, ItemKind(kind), readings[int(at)].sheet)
    rows = await keep(interaction, ItemKind(kind), [SavedItem.of(sheet)])
    if len(readings) > 1:
        rows.append([Button("Pick another", address("import-list", draft, kind))])
    if kind == ItemKind.CHARACTERS:
        screen = Screen(f"Saved. You join scenes as:\n{sheet_text(sheet)}", rows)
        await answer_and_resheet(interaction, screen, sheet)
    else:
        text = f"Saved. Name it as a quarry, pursuer, mount or guard.\n{sheet_text(sheet)}"
        await Reply.to(interaction).private(Screen(text, rows))


@route("import-all")
async def save_all(interaction: Interaction, draft: str) -> None:
    """Save every creature that was found."""
    readings = await _readings(interaction, draft)
    sheets = [await _with_items(interaction, ItemKind.CREATURES, reading.sheet) for reading in readings]
    rows = await keep(interaction, ItemKind.CREATURES, [SavedItem.of(sheet) for sheet in sheets])
    names = listing((f"**{plain(sheet.name)}**" for sheet in sheets), most=12)
    await Reply.to(interaction).private(Screen(f"Saved {names}.", rows))


async def _with_items(interaction: Interaction, kind: ItemKind, sheet: Sheet) -> Sheet:
    """No format says what is flammable, so a sheet that is imported again keeps the items typed for it."""
    old = await library_of(interaction).sheet(kind, sheet.name)
    return structs.replace(sheet, flammables=sheet.flammables or (old.flammables if old else ()))
