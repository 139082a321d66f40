"""A GM and some players in a channel of their own, and what they can read off the card."""

import re
from typing import NamedTuple

from tests.wire.players import Player

_RUNNER = re.compile(r"^(\S+) \*\*(.+?)\*\* · (\d+) ft", re.MULTILINE)


class Reading(NamedTuple):
    """A card's round, each pursuer's gap, and the pursuers who have acted."""

    round: int
    gaps: dict
    acted: set


def read_card(text):
    """What a card says, or None if the text is not a card's."""
    if not (title := re.search(r"^Round (\d+)", text, re.MULTILINE)):
        return None
    lines = _RUNNER.findall(text)
    gaps = {name: int(gap) for _, name, gap in lines}
    return Reading(int(title[1]), gaps, {name for mark, name, _ in lines if mark in "✅🔸"})


class Party:
    def __init__(self, discord, names, guild_id=None):
        self.discord, self.channel = discord, discord.open_channel(guild_id)
        self.gm = Player(discord, self.channel, "Gil")
        self.players = [Player(discord, self.channel, name) for name in names]

    @property
    def card(self):
        """A reading of the newest card."""
        return read_card(self.channel.card.text)

    async def reach_round(self, number):
        await self.discord.until(lambda: self.card.round == number)

    async def start_endless_chase(self, moments="off"):
        """Open a chase that nobody will win or lose, and leave it at the start of round 2."""
        await self.gm.slash("chase start", quarry="Vex", lead=9000)
        await self.gm.slash("scene settings", setting="last_round", value="off")
        await self.gm.slash("scene settings", setting="moments", value=moments)
        for player in self.players:
            await player.click("Run")
        await self.gm.click("Next round")
        await self.reach_round(2)
