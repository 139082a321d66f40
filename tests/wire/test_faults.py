"""The commit succeeds, and then Discord fails or is too late: the action stands, once, and is shown."""

import asyncio
from contextlib import suppress

from tests.wire.network import CUT
from tests.wire.parties import Party
from tests.wire.players import UnansweredError

# discord.py itself retries a 429 and a 500. It gives up on a 503 to the bot's own token.
MISHAPS = {
    "rate limited": {"status": 429},
    "server error": {"status": 500},
    "done, but the reply is lost": {"status": 500, "done": True},
    "too late": {"delay": 3.1},
    "connection cut": {"status": CUT},
    "done, but the connection is cut": {"status": CUT, "done": True},
}


async def with_each_mishap(discord, play):
    """Play at one table for each mishap, all at once, since some take seconds."""

    async def at_a_table(name, how):
        party = Party(discord, ["Ann", "Bob"])
        await party.start_endless_chase()
        try:
            await play(party, how)
        except Exception as error:
            error.add_note(f"Mishap: {name}. Shown: {party.channel.shown[-3:]}")
            raise

    await asyncio.gather(*(at_a_table(name, how) for name, how in MISHAPS.items()))


async def despite(discord, how, player, deed):
    """Do something whose first response meets a mishap."""
    fault = discord.network.spoil(f"POST /interactions/*/{player.id}.*/callback", **how)
    with suppress(UnansweredError):
        await deed
    assert fault.times == 0


def live_cards(party):
    return [message for message in party.channel.newest_first() if message.buttons]


async def test_a_press_stands_and_pressing_again_changes_nothing(discord, bot):
    async def play(party, how):
        ann, before = party.players[0], party.card.gaps["Ann"]
        await despite(discord, how, ann, ann.click("Run"))
        await discord.until(lambda: party.card.acted == {"Ann"})
        assert "already acted" in (await ann.click("Run")).text
        assert abs(party.card.gaps["Ann"] - before) == 30

    await with_each_mishap(discord, play)


async def test_a_command_stands_once_and_the_card_catches_up(discord, bot):
    async def play(party, how):
        ann = party.players[0]
        await despite(discord, how, ann, ann.slash("hp", damage=3))
        await discord.until(lambda: "3 damage" in party.channel.card.text)
        assert "3 damage" in (await ann.slash("hp")).text

    await with_each_mishap(discord, play)


async def test_a_round_closes_once_and_leaves_one_card_with_buttons(discord, bot):
    async def play(party, how):
        await despite(discord, how, party.gm, party.gm.click("Next round"))
        await party.reach_round(3)
        await discord.until(lambda: live_cards(party) == [party.channel.card])
        await party.players[0].click("Run")
        await discord.until(lambda: party.card.acted == {"Ann"})
        assert party.card.round == 3

    await with_each_mishap(discord, play)


async def test_the_card_catches_up_by_itself_after_an_outage(discord, bot):
    party = Party(discord, ["Ann", "Bob"])
    await party.start_endless_chase()
    outage = discord.network.spoil("PATCH /channels/*", status=503)
    await party.players[0].slash("chase run", roll=10)
    await discord.until(lambda: party.card.acted == {"Ann"})
    assert outage.times == 0
