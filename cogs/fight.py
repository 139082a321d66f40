"""/fight: where the fighters stand. Their turns are taken with buttons or /act."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.client import HueAndCry
from bot.discord_io.reply import Interaction
from bot.pipeline.acting import act
from cogs.shared.cog import BotCog
from cogs.shared.options import (
    Feet,
    Name,
)
from rules.combat.rulings import PlaceFighter
from rules.core.position import RIDGE


class FightCog(BotCog, commands.GroupCog, name="fight", description="Arrange a fight."):
    """The /fight commands."""

    @app_commands.command()
    @app_commands.describe(
        who="The fighter to move.",
        distance="Their feet from their nearest foe.",
        edge="Their feet from the edge. It puts one who fell back on the roof.",
    )
    async def place(
        self,
        interaction: Interaction,
        who: Name,
        distance: Feet | None = None,
        edge: Range[int, 0, RIDGE] | None = None,
    ) -> None:
        """GM: say where a fighter stands."""
        nothing = distance is None and edge is None
        answer = "Nothing changed: give distance or edge." if nothing else "They are in place."
        await act(interaction, PlaceFighter(who, distance, edge), answer=answer)


async def setup(bot: HueAndCry) -> None:
    """Load the cog."""
    await bot.add_cog(FightCog(bot))
