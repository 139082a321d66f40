"""/narrate and its button: the GM's words on the card, or a player's paragraph."""

from discord import app_commands

from bot.client import HueAndCry
from bot.discord_io.reply import Interaction, Reply
from bot.discord_io.routes import answers, route
from bot.pipeline.acting import act, changing, state_of, take
from bot.render.cards.screens import more_screen
from bot.render.components import Field, address, form
from cogs.shared.cog import BotCog
from cogs.shared.options import Name, Words
from rules.core.errors import MAX_NARRATION
from rules.core.narration import Narrate
from rules.core.play import Play
from rules.core.scene import Who


async def _open_form(interaction: Interaction, who: Who | None) -> None:
    """Anyone who may not narrate hears so before they have written anything."""
    state = await state_of(interaction)
    speaker = Narrate("", who).speaker(Play(state.require_scene(), interaction.user.id))
    hint = "A paragraph, or a link to a post. It costs no action."
    field = Field("text", "What happens?", hint, required=True, length=MAX_NARRATION)
    await Reply.to(interaction).ask(
        form("Narrate", address("narrated", state.record.epoch, speaker), [field])
    )


class NarrateCog(BotCog):
    """Narration."""

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        text="Up to 2,000 characters, or a link to a post. Leave it out for a form.",
        who="GM: the character whose words they are. By default they are the scene's.",
    )
    async def narrate(
        self, interaction: Interaction, text: Words | None = None, who: Name | None = None
    ) -> None:
        """Add your own words to the card, the log and the recap. It costs no action."""
        await (act(interaction, Narrate(text, who)) if text else _open_form(interaction, who))

    @route("narrate")
    async def press_narrate(self, interaction: Interaction, epoch: str, who: str) -> None:
        """Open the form."""
        (await state_of(interaction)).require_epoch(epoch)
        await _open_form(interaction, int(who) if who else None)

    @route("narrated")
    async def submit_words(self, interaction: Interaction, epoch: str, who: str) -> None:
        """Log the words, and show the speaker's choices, so that the action is one more tap."""
        async with changing(interaction) as change:
            change.state.require_epoch(epoch)
            await take(change, Narrate(answers(interaction).get("text", ""), int(who) if who else None))
            if who and not (speaker := change.scene.cast[int(who)]).acted:
                acting_for = speaker.id if change.by in change.scene.gms else None
                change.answer = more_screen(
                    change.scene, change.view, speaker, change.state.stamp, acting_for
                )


async def setup(bot: HueAndCry) -> None:
    """Load the cog."""
    await bot.add_cog(NarrateCog(bot))
