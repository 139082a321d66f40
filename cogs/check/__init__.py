"""/check."""

from bot.client import HueAndCry
from cogs.check.command import CheckPart
from cogs.check.without_scene import LooseCheckPart


class CheckCog(CheckPart, LooseCheckPart):
    """The /check command, put together from its parts."""


async def setup(bot: HueAndCry) -> None:
    """Load the cog."""
    await bot.add_cog(CheckCog(bot))
