"""Making a scene's recap into a message."""

from io import BytesIO

import discord

from bot.discord_io.base_client import BaseClient
from bot.discord_io.reply import Post
from bot.discord_io.write_up import History, write_up
from bot.storage.channel_state import ChannelState
from rules.core.layer import Viewer
from rules.view import view

_CHART, _LOG = "gaps.png", "log.txt"


async def recap(bot: BaseClient, state: ChannelState, *, reveal: bool = False) -> Post:
    """The story, the chart and the log. Only where the GM has chosen to `reveal` them are secrets in it."""
    seen, record = view(state.require_scene()), state.record
    history = History(state.database.path, state.channel, record.head, record.opening)
    lines, log, chart = await bot.workers.run(record.guild, write_up, history, seen, Viewer(gm=reveal))
    rounds = "1 round" if seen.round == 1 else f"{seen.round} rounds"
    title = f"The story, in {rounds}" if seen.over else "The story so far"
    embed = discord.Embed(title=title, description="\n".join(lines))
    if not state.can_attach:
        return Post(embed=embed)
    files = [discord.File(BytesIO(log), _LOG)]
    if chart:
        files.append(discord.File(BytesIO(chart.png), _CHART, description=chart.alt))
        embed.set_image(url=f"attachment://{_CHART}")
    return Post(embed=embed, files=files)
