"""Taking a GM's action whose results are secret, and giving them those results in full."""

from io import BytesIO

import discord
from msgspec import structs

from bot.discord_io.reply import MESSAGE_LIMIT, Interaction
from bot.pipeline.acting import changing, take
from bot.render.cards.private import SECRET, told
from bot.render.components import Screen
from bot.render.text import pages
from rules.core.play import Action


async def act_in_secret(interaction: Interaction, action: Action) -> None:
    """Take the action, and answer with all that it rolled. What a message cannot hold comes as a file."""
    async with changing(interaction) as change:
        up_to_date = change.record.told.get(change.by, 0) >= change.scene.journal.secret_count
        seen = change.view
        await take(change, action)
        # An edit uploads the picture again, and that alone would be a hint.
        change.unseen = change.view == seen and not change.state.record.notice
        lines = [f"{SECRET} {line}" for line in told(change.events, change.view, reasons=True)]
        first, *rest = pages(lines, MESSAGE_LIMIT)
        whole = [discord.File(BytesIO("\n".join(lines).encode()), "rolls.txt")] if rest else []
        change.answer = Screen("\n".join(first), files=whole, sequel=["\n".join(page) for page in rest])
        if up_to_date:
            read = {**change.record.told, change.by: change.scene.journal.secret_count}
            change.record = structs.replace(change.record, told=read)
