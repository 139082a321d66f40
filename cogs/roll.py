"""/roll."""

import asyncio

from discord import app_commands

from bot.client import HueAndCry
from bot.discord_io.reply import MESSAGE_LIMIT, Interaction, Post, Reply
from bot.render.text import mention, plain, width
from cogs.shared.cog import BotCog


def _rolled(dice: str) -> str:
    from bot.render.dice_notation import throw  # The library takes memory that most servers never need.

    working, total, comment = throw(dice)
    head = f"{comment}: " if comment else ""
    if width(head + working) > MESSAGE_LIMIT - 400:  # with room for the user and the total
        working = f"{plain(dice)} (too many dice to list)"
    return f"{head}{working} = **{total}**"


class RollCog(BotCog):
    """The /roll command."""

    @app_commands.command()
    @app_commands.describe(
        dice="Such as 1d20+5, 4d6kh3 or d%. Words after the dice say what they are for. 1d20 by default.",
        secret="Show the result only to you.",
    )
    async def roll(self, interaction: Interaction, dice: str = "1d20", secret: bool = False) -> None:
        """Roll any dice."""
        result = f"🎲 {mention(interaction.user.id)} {await asyncio.to_thread(_rolled, dice)}"
        reply = Reply.to(interaction)
        await (reply.private(result) if secret else reply.public(Post(result)))


async def setup(bot: HueAndCry) -> None:
    """Load the cog."""
    await bot.add_cog(RollCog(bot))
