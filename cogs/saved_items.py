"""The buttons that forget, restore and erase what a user has saved."""

from bot.client import HueAndCry
from bot.discord_io.reply import Interaction, Reply
from bot.discord_io.routes import route
from bot.pipeline import saving
from bot.pipeline.acting import drafts_of
from bot.pipeline.saving import answer_and_resheet, keep
from bot.render.components import Screen
from bot.render.text import listing, plain
from bot.storage.drafts import REMOVED
from bot.storage.library import ItemKind
from cogs.shared.cog import BotCog


class SavedItemsCog(BotCog):
    """The buttons that /me, /npc and /scene share."""

    @route("forget")
    async def pick_to_forget(self, interaction: Interaction, kind: str, _list: str, handle: str) -> None:
        """Forget what was picked."""
        saved = await saving.by_handle(interaction, ItemKind(kind), handle)
        await saving.forget(interaction, ItemKind(kind), saved.name)

    @route("erase")
    async def erase(self, interaction: Interaction, draft: str) -> None:
        """Delete now the copies of one thing that would expire: what could be put back, and its import."""
        drafts = drafts_of(interaction)
        for thing in await drafts.get(int(draft), REMOVED):
            await drafts.erase_copies(thing.name)
        await interaction.client.database.scrub()
        await Reply.to(interaction).private(
            "Deleted for good. A scene that it was used in is the whole table's record, and keeps its own"
            " copy."
        )

    @route("put-back")
    async def put_back(self, interaction: Interaction, kind: str, draft: str) -> None:
        """Restore what was forgotten or replaced."""
        things = await drafts_of(interaction).get(int(draft), REMOVED)
        rows = await keep(interaction, ItemKind(kind), things)
        screen = Screen(f"Put back {listing(f'**{plain(thing.name)}**' for thing in things)}.", rows)
        if kind == ItemKind.CHARACTERS:
            await answer_and_resheet(interaction, screen, things[-1].sheet)
        else:
            await Reply.to(interaction).private(screen)


async def setup(bot: HueAndCry) -> None:
    """Load the cog."""
    await bot.add_cog(SavedItemsCog(bot))
