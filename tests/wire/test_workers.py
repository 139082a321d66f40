"""The bot's worker processes end with it, however it ends."""

import psutil
import pytest

from tests.wire.parties import Party


def running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("ending", ["stop", "kill"])
async def test_no_worker_outlives_the_bot(discord, bot, ending):
    party = Party(discord, [])
    await party.gm.slash("chase start")
    await discord.until(lambda: party.channel.card and party.channel.card.attachments)
    workers = psutil.Process(bot.process.pid).children()
    assert workers
    await getattr(bot, ending)()
    await discord.until(lambda: not any(map(running, workers)))
