"""The base of every cog, and of each part of a large one."""

from typing import TypeAlias

from discord import app_commands
from discord.ext import commands

from bot.client import HueAndCry


class BotCog(commands.Cog):
    """A cog whose `@route` methods answer their components for as long as it is loaded."""

    def __init__(self, bot: HueAndCry) -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        self.bot.routes.add(self)

    async def cog_unload(self) -> None:
        self.bot.routes.remove(self)


CogCommand: TypeAlias = app_commands.Command[BotCog, ..., None]
