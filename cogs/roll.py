"""/roll."""

import asyncio

from discord import app_commands

from bot.client import HueAndCry
from bot.discord_io.reply import MESSAGE_LIMIT, Interaction, Post, Reply
from bot.render.text import mention
from cogs.shared.cog import BotCog

_ROOM_FOR_THE_USER = 40


def _rolled(dice: str) -> str:
    # The parser takes memory that most servers never need.
    from bot.render.dice_notation import reading, rolling, wording

    request = reading.read(dice)
    return wording.worded(request, rolling.roll(request), MESSAGE_LIMIT - _ROOM_FOR_THE_USER)


class RollCog(BotCog):
    """The /roll command."""

    @app_commands.command()
    @app_commands.describe(
        dice="Such as 1d20+5 adv, 4d6k3 or 2#d20. Words after the dice are a comment. 1d20 by default.",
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
