"""/chase."""

from discord.ext import commands

from bot.client import HueAndCry
from cogs.chase.build import BuildingPart
from cogs.chase.odds import OddsPart
from cogs.chase.running import RunningPart
from cogs.chase.start import StartingPart


class ChaseCog(
    StartingPart,
    BuildingPart,
    RunningPart,
    OddsPart,
    commands.GroupCog,
    name="chase",
    description="Run a chase.",
):
    """The /chase commands, put together from their parts."""


async def setup(bot: HueAndCry) -> None:
    """Load the cog."""
    await bot.add_cog(ChaseCog(bot))
