"""Taking in users' files, and reading them without holding up other channels."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import discord

from bot.discord_io.faults import DISCORD_FAULTS
from bot.importers.sheets.bounds import check_size
from rules.core.errors import RuleError

D = TypeVar("D")
T = TypeVar("T")

# One thread, so that any number of uploads competes with play as one, and never with the drawing of cards.
_reader = ThreadPoolExecutor(1, "uploads")


async def download(file: discord.Attachment) -> bytes:
    """The bytes of an upload that is within the limit."""
    check_size(file.size)
    try:
        return await file.read()
    except DISCORD_FAULTS:
        raise RuleError("I could not fetch that file from Discord. Upload it again.") from None


async def read_aside(read: Callable[[D], T], data: D) -> T:
    """Run a parser off the event loop."""
    return await asyncio.get_running_loop().run_in_executor(_reader, read, data)
