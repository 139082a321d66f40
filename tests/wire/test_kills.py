"""`kill -9` under load loses nothing that was shown, and applies nothing twice.

Set KILLS for a longer run: `KILLS=200 python -m pytest -s tests/wire/test_kills.py`.
"""

import asyncio
import os
import random
import re
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from tests.wire.parties import Party, read_card
from tests.wire.program import Program

KILLS = int(os.environ.get("KILLS", "3"))
TABLES = 6
KILLS_PER_SCENE = 20
MOVE = 30


class Witness:
    """Plays one player flat out, taking a point of damage and running, and keeps count of the points."""

    def __init__(self, player, tally):
        self.player, self.tally = player, tally
        self.damage = 0
        self.in_doubt = False

    async def play(self):
        while True:
            self.in_doubt = True
            shown = damage_in((await self.player.slash("hp", damage=1)).text)
            assert shown == self.damage + 1
            self.damage, self.in_doubt = shown, False
            self.tally["commands"] += 1
            if card := next((each for each in self.player.channel.newest_first() if each.buttons), None):
                press = await self.player.click("Run", on=card)
                self.tally["presses"] += not press.private

    async def check(self):
        """A point that got no answer may have been stored or not, unless the card showed it."""
        stored = damage_in((await self.player.slash("hp")).text)
        assert self.damage <= stored <= self.damage + self.in_doubt
        lines = (line for text in self.player.channel.shown for line in text.splitlines())
        assert stored >= max(damage_in(line) for line in lines if f"**{self.player.name}**" in line)
        self.tally["stored but unanswered"] += stored - self.damage
        self.damage, self.in_doubt = stored, False


def damage_in(text):
    found = re.search(r"(\d+) damage", text)
    return int(found[1]) if found else 0


async def check_moves(party):
    """The stored scene is no earlier than any card shown, and a round is one move for each runner."""
    shown = list(filter(None, map(read_card, party.channel.shown)))
    await party.gm.slash("scene show")
    stored = party.card
    for card in shown:
        assert card.round < stored.round or (card.round == stored.round and card.acted <= stored.acted)
    gaps = {}
    for card in (*shown, stored):
        for name, gap in card.gaps.items():
            moves = card.round - (name not in card.acted)
            assert gaps.setdefault((name, moves), gap) == gap
    for (name, moves), gap in gaps.items():
        assert abs(gap - gaps.get((name, moves - 1), gap - MOVE)) == MOVE


async def kill_under_load(discord, bot, witnesses, seconds):
    async with asyncio.TaskGroup() as group:
        load = [group.create_task(witness.play()) for witness in witnesses]
        await asyncio.sleep(seconds)
        await bot.kill()
        await discord.quiet(0.05)
        for task in load:
            task.cancel()


async def test_a_kill_loses_nothing_shown_and_repeats_nothing(discord, bot):
    moments, tally = random.Random(0), Counter()
    for kill in range(KILLS):
        if kill % KILLS_PER_SCENE == 0:
            parties = [Party(discord, ["Ann", "Bob", "Cy"]) for _ in range(TABLES)]
            await asyncio.gather(*(party.start_endless_chase() for party in parties))
            witnesses = [Witness(player, tally) for party in parties for player in party.players]
        await kill_under_load(discord, bot, witnesses, moments.uniform(0.1, 0.4))
        await bot.start()
        await asyncio.gather(*(witness.check() for witness in witnesses))
        await asyncio.gather(*map(check_moves, parties))

    with closing(sqlite3.connect(bot.database)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert tally["commands"] and tally["presses"]
    print(f"{KILLS} kills: {dict(tally)}")


async def kill_before_the_disk_answers(discord, bot):
    """The test holds the database's lock, so the kill falls between an action and its commit every time."""
    party = Party(discord, ["Ann", "Bob"])
    await party.start_endless_chase()
    await discord.quiet(0.1)
    witness = Witness(party.players[0], Counter())
    with closing(sqlite3.connect(bot.database)) as database:
        database.execute("BEGIN IMMEDIATE")
        await kill_under_load(discord, bot, [witness], 0.5)
    await bot.start()
    await witness.check()


async def test_nothing_is_shown_until_it_is_on_the_disk(discord, bot):
    await kill_before_the_disk_answers(discord, bot)


async def test_that_test_catches_a_bot_that_shows_first(discord, tmp_path):
    async with Program(discord, tmp_path, prelude=Path(__file__).with_name("shows_too_soon.py")) as bot:
        with pytest.raises(AssertionError, match="damage"):
            await kill_before_the_disk_answers(discord, bot)
