"""The shapes of command that /crowd, /fire and /sewer share."""

from discord import app_commands
from discord.app_commands import Group

from bot.discord_io.reply import Interaction
from bot.pipeline.acting import act
from bot.pipeline.choosing import choose
from cogs.shared.options import SAY, Name, Words
from rules.core.choices import Entry
from rules.hazards.actions import CrossHazard, EndHazard

COVERED = "Whom it covers, with commas. By default everyone, newcomers too."


def add_crossing(group: Group, name: str, description: str, *, inside: bool) -> None:
    """Add a command for going in or out of the group's hazard: a player's action, or the GM's free call."""

    @group.command(name=name, description=description)
    @app_commands.describe(who="GM: whom to move, with commas. It costs them nothing.", say=SAY)
    async def cross(interaction: Interaction, who: Name | None = None, say: Words | None = None) -> None:
        if who is None:
            await choose(interaction, f"{name}-{group.name}", entry=Entry(say=say))
        else:
            await act(interaction, CrossHazard(group.name, who, inside))


def add_end(group: Group, description: str) -> None:
    """Add the command that ends the group's hazard."""

    @group.command(description=description)
    async def end(interaction: Interaction) -> None:
        await act(interaction, EndHazard(group.name))
