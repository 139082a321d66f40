"""The shapes of command that /crowd, /fire and /sewer share."""

from discord import app_commands
from discord.app_commands import Group

from bot.choosing import choose
from bot.path import act
from bot.reply import Interaction
from cogs.options import BONUS, ROLL, SAY, WHO, BonusGiven, Die, Name, Words
from rules.choices import Entry
from rules.hazards.actions import CrossHazard, EndHazard

COVERED = "Whom it covers, with commas. By default everyone, newcomers too."


def add_deed(group: Group, name: str, key: str, description: str) -> None:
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
