"""/scene recap."""

from discord import app_commands

from bot.discord_io.recapping import recap
from bot.discord_io.reply import Interaction, Reply, files_permitting
from bot.pipeline.acting import gm_state_of, state_of
from cogs.shared.cog import BotCog
from rules.core.errors import RuleError


class RecapPart(BotCog):
    """The story so far."""

    @app_commands.command(name="recap")
    @app_commands.describe(reveal="GM: put the secret rolls and events in it, for all to see.")
    async def post_recap(self, interaction: Interaction, reveal: bool = False) -> None:
        """Post the story so far, a chart of the gaps, and the full log."""
        state = await (gm_state_of if reveal else state_of)(interaction)
        if state.record.private:
            raise RuleError("A scene that is being prepared has no story yet.")
        await files_permitting(Reply.to(interaction).public, await recap(self.bot, state, reveal=reveal))
