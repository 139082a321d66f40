"""The shapes of command that stand for a button."""

from discord import app_commands
from discord.app_commands import Group

from bot.discord_io.reply import Interaction
from bot.pipeline.choosing import choose
from cogs.shared.options import BONUS, ROLL, SAY, WHO, BonusGiven, Die, Name, Words
from rules.core.choices import Entry


def add_plain(group: Group, name: str, key: str, description: str) -> None:
    """Add a command for an offer that takes no roll."""

    @group.command(name=name, description=description)
    @app_commands.describe(who=WHO, say=SAY)
    async def deed(interaction: Interaction, who: Name | None = None, say: Words | None = None) -> None:
        await choose(interaction, key, who, Entry(say=say))


def add_check(group: Group, name: str, key: str, description: str) -> None:
    """Add a command for an offer that may take a roll."""

    @group.command(name=name, description=description)
    @app_commands.describe(roll=ROLL, bonus=BONUS, who=WHO, say=SAY)
    async def check(
        interaction: Interaction,
        roll: Die | None = None,
        bonus: BonusGiven | None = None,
        who: Name | None = None,
        say: Words | None = None,
    ) -> None:
        await choose(interaction, key, who, Entry(roll, bonus=bonus, say=say))


def add_aid(group: Group, name: str, key: str, description: str) -> None:
    """Add a command for an offer to help someone."""

    @group.command(name=name, description=description)
    @app_commands.describe(target="Whom to help. By default, the first who needs it.", who=WHO, say=SAY)
    async def aid(
        interaction: Interaction,
        target: Name | None = None,
        who: Name | None = None,
        say: Words | None = None,
    ) -> None:
        await choose(interaction, key, who, Entry(say=say), target=target)
