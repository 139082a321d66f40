"""An interaction that its user has seen fail does nothing, whatever the host's clock says."""

import time
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from tests.wire import payloads
from tests.wire.parties import Party

HOUR = 3600


@contextmanager
def made(seconds_ago):
    """Discord's ids say that what is sent inside was made this long ago."""
    with patch.object(payloads, "time") as clock:
        clock.time = lambda: time.time() - seconds_ago
        yield


@pytest.mark.parametrize("host_clock_ahead", [0, HOUR, -HOUR])
async def test_commands_that_a_resumed_gateway_repeats_do_nothing(discord, bot, host_clock_ahead):
    party = Party(discord, ["Ann"])
    with made(host_clock_ahead):
        await party.gm.slash("chase start")
    for seconds in 20, 12, 4:
        with made(host_clock_ahead + seconds):
            assert "too late" in (await party.gm.slash("scene next")).text
    with made(host_clock_ahead):
        await party.gm.slash("scene next")
    await party.reach_round(2)
    await discord.quiet(0.1)
    assert party.card.round == 2


async def test_a_bot_whose_clock_has_drifted_learns_so_from_the_answers_that_discord_takes(discord, bot):
    party = Party(discord, ["Ann"])
    await party.gm.slash("chase start")
    with made(HOUR):
        answers = [(await party.gm.slash("scene timer")).text for _ in range(7)]
    assert ["too late" in answer for answer in answers] == [True] * 5 + [False] * 2
