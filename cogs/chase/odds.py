"""/chase odds."""

from bot.discord_io.reply import Interaction, Reply
from bot.pipeline.forecast import outlook
from bot.render.cards.odds import odds_text
from cogs.card import gm_table
from cogs.groups import chase


@chase.command()
async def odds(interaction: Interaction) -> None:
    """GM: each pursuer's chance, the chance of a catch, and the likely length."""
    table = await gm_table(interaction)
    scene, seen = table.require_scene(), table.seen_by(interaction.user.id)
    await Reply.to(interaction).private(odds_text(await outlook(scene), seen))
