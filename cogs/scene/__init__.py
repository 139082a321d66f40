"""/scene."""

from discord.ext import commands

from bot.client import HueAndCry
from cogs.scene.absence import AbsencePart
from cogs.scene.cast import CastPart
from cogs.scene.ending import EndingPart
from cogs.scene.prepared import PreparedPart
from cogs.scene.recap import RecapPart
from cogs.scene.rounds import RoundsPart
from cogs.scene.settings import SettingsPart


class SceneCog(
    RoundsPart,
    EndingPart,
    CastPart,
    AbsencePart,
    PreparedPart,
    RecapPart,
    SettingsPart,
    commands.GroupCog,
    name="scene",
    description="Run this channel's scene.",
):
    """The /scene commands, put together from their parts."""


async def setup(bot: HueAndCry) -> None:
    """Load the cog."""
    await bot.add_cog(SceneCog(bot))
