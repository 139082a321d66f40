"""The start of an import, which /me, /npc and the context menu share."""

import discord
from msgspec import structs

from bot.discord_io.reply import Interaction, Reply
from bot.discord_io.uploads import download, read_aside
from bot.importers.sheets.importer import read_sheets
from bot.importers.sheets.reading import Reading
from bot.pipeline.acting import drafts_of
from bot.render.cards.previews import choice_screen, preview_screen
from bot.render.components import Field, address, form
from bot.storage.drafts import PREVIEWS
from bot.storage.library import ItemKind
from rules.core.cast import one_line
from rules.core.errors import MAX_NAME

FILE = "A stat block, or a file from D&D Beyond, Pathbuilder, Foundry and others. Leave it out to paste."

_BOX_LENGTH = 4000


async def content_of(message: discord.Message) -> bytes | str:
    """A message's file, or else its text."""
    if files := [file for file in message.attachments if not (file.content_type or "").startswith("image/")]:
        return await download(files[0])
    parts: list[str | None] = [message.content, *(forward.content for forward in message.message_snapshots)]
    for embed in message.embeds:
        parts += [embed.title, embed.description, *(f"{field.name} {field.value}" for field in embed.fields)]
    return "\n".join(filter(None, parts))


async def begin_import(interaction: Interaction, kind: ItemKind, file: discord.Attachment | None) -> None:
    """Read the file, or ask for a paste."""
    if file:
        await preview(interaction, kind, await download(file))
    else:
        await ask_for_paste(interaction, kind)


async def ask_for_paste(interaction: Interaction, kind: ItemKind, text: str = "", more: str = "") -> None:
    """Open the form to paste into, empty or as it was last sent."""
    hint = "3.5, Pathfinder, 5e or Pathfinder 2e: from a page or a PDF, or in your own words."
    fields = (
        Field("text", "Stat block", hint, text, required=True, length=_BOX_LENGTH),
        Field("more", "The rest, if it did not fit", value=more, length=_BOX_LENGTH),
    )
    await Reply.to(interaction).ask(form("Paste a stat block", address("paste", kind), fields))


async def preview(interaction: Interaction, kind: ItemKind | None, data: bytes | str) -> None:
    """Read a file or a paste, and show what was found before anything is saved."""
    readings = named_apart(await read_aside(interaction, read_sheets, data))
    draft = interaction.id
    await drafts_of(interaction).put(draft, PREVIEWS, readings)
    several = len(readings) > 1
    await Reply.to(interaction).private(
        choice_screen(readings, draft, kind) if several else preview_screen(readings, 0, draft, kind)
    )


def named_apart(readings: list[Reading]) -> list[Reading]:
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
