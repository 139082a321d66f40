"""Factories for the commands that stand for a button. Assign what one returns in the body of a cog.

Each writes its command inside a class, which is how discord.py knows that the first parameter is the cog.
"""

from discord import app_commands

from bot.discord_io.reply import Interaction
from bot.pipeline.choosing import choose
from cogs.shared.cog import BotCog, CogCommand
from cogs.shared.options import BONUS, ROLL, SAY, TOTAL, WHO, BonusGiven, Die, Name, Total, Words
from rules.core.choices import Entry


def plain_command(name: str, key: str, description: str) -> CogCommand:
    """A command for an offer that takes no roll."""

    class Template(BotCog):
        @app_commands.command(name=name, description=description)
        @app_commands.describe(who=WHO, say=SAY)
        async def command(
            self: BotCog, interaction: Interaction, who: Name | None = None, say: Words | None = None
        ) -> None:
            await choose(interaction, key, who, Entry(say=say))

    return Template.command


def check_command(name: str, key: str, description: str) -> CogCommand:
    """A command for an offer that may take a roll."""

    class Template(BotCog):
        @app_commands.command(name=name, description=description)
        @app_commands.describe(roll=ROLL, bonus=BONUS, total=TOTAL, who=WHO, say=SAY)
        async def command(
            self: BotCog,
            interaction: Interaction,
            roll: Die | None = None,
            bonus: BonusGiven | None = None,
            total: Total | None = None,
            who: Name | None = None,
            say: Words | None = None,
        ) -> None:
            await choose(interaction, key, who, Entry(roll, bonus=bonus, say=say, total=total))

    return Template.command


def aid_command(name: str, key: str, description: str) -> CogCommand:
    """A command for an offer to help someone."""

    class Template(BotCog):
        @app_commands.command(name=name, description=description)
        @app_commands.describe(target="Whom to help. By default, the first who needs it.", who=WHO, say=SAY)
        async def command(
            self: BotCog,
            interaction: Interaction,
            target: Name | None = None,
            who: Name | None = None,
            say: Words | None = None,
        ) -> None:
            await choose(interaction, key, who, Entry(say=say), target=target)

    return Template.command
