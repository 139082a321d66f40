"""The base of every cog, and of each part of a large one."""

from typing import TypeAlias

from discord import app_commands
from discord.ext import commands

from bot.client import HueAndCry


class BotCog(commands.Cog):
    """A cog whose `@route` methods and `context_menus` answer for as long as it is loaded."""

    def __init__(self, bot: HueAndCry) -> None:
        self.bot = bot
        self.context_menus: list[app_commands.ContextMenu] = []  # discord.py has no decorator for a cog's.

    async def cog_load(self) -> None:
        self.bot.routes.add(self)
        for menu in self.context_menus:
            self.bot.tree.add_command(menu)

    async def cog_unload(self) -> None:
        for menu in self.context_menus:
            self.bot.tree.remove_command(menu.name, type=menu.type)
        self.bot.routes.remove(self)


CogCommand: TypeAlias = app_commands.Command[BotCog, ..., None]
