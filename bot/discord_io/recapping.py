"""Making a scene's recap into a message."""

import asyncio
from collections.abc import Sequence
from io import BytesIO

import discord

from bot.discord_io.render_thread import on_render_thread
from bot.discord_io.reply import Post
from bot.render.cards.recap import full_log, gaps_by_round, story
from bot.render.pictures import gap_chart
from bot.storage.channel_state import ChannelState
from bot.storage.steps import steps_back
from rules.core.events import Event
from rules.core.layer import Viewer
from rules.view import View, view, visible

_CHART, _LOG = "gaps.png", "log.txt"
_LARGEST_LOG = 8 * 1024 * 1024  # under Discord's limit on a file


async def recap(state: ChannelState, *, reveal: bool = False) -> Post:
    """The story, the chart and the log. Only where the GM has chosen to `reveal` them are secrets in it."""
    seen, record = view(state.require_scene()), state.record
    steps = await steps_back(state.database, state.channel, record.head, opening=record.opening)
    events = visible((event for step in steps for event in step.events), Viewer(gm=reveal))
    lines, log, gaps = await asyncio.to_thread(_write_up, events, seen)
    rounds = "1 round" if seen.round == 1 else f"{seen.round} rounds"
    title = f"The story, in {rounds}" if seen.over else "The story so far"
    embed = discord.Embed(title=title, description="\n".join(lines))
    if not state.can_attach:
        return Post(embed=embed)
    files = [discord.File(BytesIO(log), _LOG)]
    if chart := await on_render_thread(gap_chart, gaps):
        files.append(discord.File(BytesIO(chart.png), _CHART, description=chart.alt))
        embed.set_image(url=f"attachment://{_CHART}")
    return Post(embed=embed, files=files)


def _write_up(
    events: Sequence[Event], seen: View
) -> tuple[list[str], bytes, dict[str, list[tuple[int, int]]]]:
    log = full_log(events, seen).encode()
    if len(log) > _LARGEST_LOG:
        log = b"(The start is left out, to fit.)\n" + log[-_LARGEST_LOG:].partition(b"\n")[2]
    return story(events, seen), log, gaps_by_round(events, seen)
