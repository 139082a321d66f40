"""/chase odds."""

from discord import app_commands

from bot.discord_io.reply import Interaction, Reply
from bot.pipeline.acting import gm_state_of
from bot.pipeline.forecast import forecast
from cogs.shared.cog import BotCog


class OddsPart(BotCog):
    """The GM's forecast."""

    @app_commands.command()
    async def odds(self, interaction: Interaction) -> None:
        """GM: each pursuer's chance, the chance of a catch, and the likely length."""
        scene = (await gm_state_of(interaction)).require_scene()
        await Reply.to(interaction).private(await forecast(interaction, scene))
