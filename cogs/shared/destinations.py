"""The option that picks a channel or thread in which a scene can be played."""

from typing import TypeAlias

from discord import AppCommandOptionType, ChannelType, app_commands

from bot.discord_io.base_client import BaseClient
from bot.discord_io.reply import Interaction
from rules.core.errors import RuleError

Destination: TypeAlias = app_commands.AppCommandChannel | app_commands.AppCommandThread
"""A channel as the command gives it, since it need not be in the cache."""


class PlaceToPlay(app_commands.Transformer[BaseClient]):
    """Offers what takes messages. discord.py's own list has categories, forums, and a type Discord lacks."""

    @property
    def type(self) -> AppCommandOptionType:
        return AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return [
            *(ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.stage_voice),
            *(ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread),
        ]

    async def transform(self, interaction: Interaction, value: Destination, /) -> Destination:
        if value.type not in self.channel_types:  # Discord may still have the last release's list.
            raise RuleError("You cannot run a scene there. Pick a channel or thread that takes messages.")
        return value
