"""Factories for the commands that /crowd, /fire and /sewer share."""

from discord import app_commands

from bot.discord_io.reply import Interaction
from bot.pipeline.acting import act
from bot.pipeline.choosing import choose
from cogs.shared.cog import BotCog, CogCommand
from cogs.shared.options import SAY, Name, Words
from rules.core.choices import Entry
from rules.core.layer import Layer
from rules.hazards.actions import CrossHazard, EndHazard

COVERED = "Whom it covers, with commas. By default everyone, newcomers too."


def crossing_command(hazard: type[Layer], name: str, description: str, *, inside: bool) -> CogCommand:
    """A command for going in or out of a hazard: a player's action, or the GM's free call."""

    class Template(BotCog):
        @app_commands.command(name=name, description=description)
        @app_commands.describe(who="GM: whom to move, with commas. It costs them nothing.", say=SAY)
        async def command(
            self: BotCog, interaction: Interaction, who: Name | None = None, say: Words | None = None
        ) -> None:
            if who is None:
                await choose(interaction, f"{name}-{hazard.key()}", entry=Entry(say=say))
            else:
                await act(interaction, CrossHazard(hazard.key(), who, inside))

    return Template.command


def end_command(hazard: type[Layer], description: str) -> CogCommand:
    """The command that ends a hazard."""

    class Template(BotCog):
        @app_commands.command(description=description)
        async def end(self: BotCog, interaction: Interaction) -> None:
            await act(interaction, EndHazard(hazard.key()))

    return Template.end
