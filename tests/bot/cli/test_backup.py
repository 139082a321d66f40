import os
import sqlite3
from contextlib import closing

import pytest

from bot.cli.backup import back_up, restore
from bot.settings import HostError
from tests.wire.players import Player
from tests.wire.program import Program


async def test_a_backup_taken_in_mid_round_is_restored_and_plays_on(discord, tmp_path):
    channel = discord.open_channel()
    gm, ann, bob = (Player(discord, channel, name) for name in ("Gil", "Ann", "Bob"))
    async with Program(discord, tmp_path) as bot:
        await gm.slash("chase start")
        await ann.slash("chase run", roll=10)
        backup = back_up(bot.database, tmp_path)
        await bob.slash("chase run", roll=10)
        with pytest.raises(HostError, match="already running"):
            restore(backup, bot.database)
        # Killed, so that Bob's move is left behind in the write-ahead log.
        await bot.kill()
        report = restore(backup, bot.database)
        await bot.start()
        await gm.slash("scene next")
        await discord.until(lambda: "Round 2" in channel.card.text)
    assert "Ann" in channel.card.text
    assert "Bob" not in channel.card.text
    [kept] = tmp_path.glob("scenes.db.replaced-*[0-9]")
    assert str(kept) in report
    assert os.name == "nt" or backup.stat().st_mode & 0o777 == 0o600


def test_a_backup_overwrites_nothing(tmp_path):
    database, taken = tmp_path / "scenes.db", tmp_path / "monday.db"
    database.touch()
    taken.write_text("Monday's backup")
    with pytest.raises(HostError, match="already exists"):
        back_up(database, taken)
    assert taken.read_text() == "Monday's backup"


def test_a_backup_of_a_database_that_is_not_there_makes_no_file(tmp_path):
    with pytest.raises(HostError, match="no database"):
        back_up(tmp_path / "typo.db", tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_another_programs_database_is_not_restored(tmp_path):
    database, stranger = tmp_path / "scenes.db", tmp_path / "recipes.db"
    database.write_text("the real one")
    with closing(sqlite3.connect(stranger)) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    with pytest.raises(HostError, match="not a Hue & Cry database"):
        restore(stranger, database)
    assert database.read_text() == "the real one"
