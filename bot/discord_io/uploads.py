"""Taking in users' files, and reading them without holding up other channels."""

from collections.abc import Callable
from typing import TypeVar

import discord

from bot.discord_io.faults import DISCORD_FAULTS
from bot.discord_io.reply import Interaction
from bot.importers.sheets.bounds import check_size
from rules.core.errors import RuleError

D = TypeVar("D")
T = TypeVar("T")


async def download(file: discord.Attachment) -> bytes:
    """The bytes of an upload that is within the limit."""
    check_size(file.size)
    try:
        return await file.read()
    except DISCORD_FAULTS:
        raise RuleError("I could not fetch that file from Discord. Upload it again.") from None


async def read_aside(interaction: Interaction, read: Callable[[D], T], data: D) -> T:
    """Have a worker run a parser, which must be a module's own function."""
    return await interaction.client.workers.run(interaction.guild_id or 0, read, data)
