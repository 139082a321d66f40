"""/chase odds."""

from discord import app_commands

from bot.discord_io.reply import Interaction, Reply
from bot.pipeline.acting import gm_state_of
from bot.pipeline.forecast import outlook
from bot.render.cards.odds import odds_text
from cogs.shared.cog import BotCog


class OddsPart(BotCog):
    """The GM's forecast."""

    @app_commands.command()
    async def odds(self, interaction: Interaction) -> None:
        """GM: each pursuer's chance, the chance of a catch, and the likely length."""
        state = await gm_state_of(interaction)
        scene, seen = state.require_scene(), state.seen_by(interaction.user.id)
        await Reply.to(interaction).private(odds_text(await outlook(interaction, scene), seen))
