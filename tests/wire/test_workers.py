"""The bot's worker processes do its heavy work, and end with it however it ends."""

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


async def test_odds_a_recap_and_a_reminder_come_from_the_real_process(discord, bot):
    party = Party(discord, ["Ann"])
    await party.start_endless_chase()
    await party.gm.slash("scene timer", remind="10s")
    await party.gm.slash("chase odds")
    await discord.until(lambda: any("%" in each.text for each in party.channel.newest_first(party.gm.id)))
    await party.players[0].slash("scene recap")
    await discord.until(lambda: any("The story so far" in text for text in party.channel.shown))
    await discord.until(lambda: any(text.startswith("⏰") for text in party.channel.shown))
