"""Deleting what is no longer needed: once a day, and when a channel is gone."""

import asyncio
from math import inf
from typing import TYPE_CHECKING

from bot.scene_settings import DAY, HOUR
from bot.storage import retention
from bot.storage.backups import delete_old_backups
from bot.storage.channels import Record, is_bench, load_record
from bot.storage.drafts import expiring_drafts
from bot.timing.schedule import now

if TYPE_CHECKING:
    from bot.client import HueAndCry

# Players' actions share the writer, and wait for one such batch at most.
CHANNELS_A_COMMIT = 10


async def keep_house(bot: "HueAndCry") -> None:
    """Prune, and do so again tomorrow."""
    bot.later(DAY, lambda: keep_house(bot))
    database, moment = bot.database, now()
    await database.commit([expiring_drafts()])
    channels = await retention.last_actions(database)
    for channel, touched in channels:
        idle_since = moment - (HOUR if is_bench(channel) else retention.IDLE_CHANNEL_KEPT)
        if touched < idle_since and not await _is_open_bench(bot, channel):
            await erase_channel(bot, channel, idle_since)
    for first in range(0, len(channels), CHANNELS_A_COMMIT):
        batch = channels[first : first + CHANNELS_A_COMMIT]
        await database.commit([step for channel, _ in batch for step in retention.pruning(channel, moment)])
    await asyncio.to_thread(delete_old_backups, bot.database_path, moment)
    # A removal while the bot was off sends no event.
    if bot.is_ready():
        for guild in await retention.long_unseen(database, {guild.id for guild in bot.guilds}, moment):
            await erase_server(bot, guild)
    await database.scrub()


async def _is_open_bench(bot: "HueAndCry", channel: int) -> bool:
    """Whether a GM's commands in some channel still go here, as they do until the GM saves or discards."""
    record = await load_record(bot.database, channel)
    if not (record and record.private):
        return False
    others = await retention.channels_of(bot.database, record.guild)
    records = [await load_record(bot.database, other) for other in others]
    return any(other and channel in other.benches.values() for other in records)


async def erase_server(bot: "HueAndCry", guild: int) -> None:
    """Delete a server's scenes, settings and saved characters."""
    for channel in await retention.channels_of(bot.database, guild):
        await erase_channel(bot, channel)
    await bot.database.commit(retention.erasing_server(guild))
    await bot.database.scrub()


async def erase_channel(bot: "HueAndCry", channel: int, idle_since: float = inf) -> None:
    """Delete a channel's scenes, unless it has been played in since."""
    if await load_record(bot.database, channel) is None:
        return
    table = await bot.tables.get(channel)
    async with table.writer, table.lock:
        if (record := table.record).touched < idle_since:
            await bot.database.commit(retention.erasing_channel(channel))
            table.adopt(Record(record.guild, epoch=record.epoch, private=record.private), None)
