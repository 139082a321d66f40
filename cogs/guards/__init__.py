"""/guards."""

from discord.ext import commands

from bot.client import HueAndCry
from cogs.guards.roster import RosterPart
from cogs.guards.site import SitePart


class GuardsCog(SitePart, RosterPart, commands.GroupCog, name="guards", description="Run a guarded site."):
    """The /guards commands, put together from their parts."""


async def setup(bot: HueAndCry) -> None:
    """Load the cog."""
    await bot.add_cog(GuardsCog(bot))
