import sqlite3
from contextlib import closing

import pytest

from bot.settings import HostError
from bot.storage.database import Database
from bot.timing.clock import HOUR, MINUTE
from tests.bot.reminders.setups import reminders, second_round

PAGE = 4096


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(sql)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("Dear diary. " * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[: 2 * PAGE]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-PAGE] + b"\xff" * PAGE), "damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 9999"), "newer"),
        (lambda path: run_sql(path, "PRAGMA application_id = 0"), "not a Hue & Cry database"),
    ],
    ids=["text", "cut short", "bad page", "newer", "another program's"],
)
async def test_a_database_that_cannot_be_trusted_is_refused_and_left_untouched(tmp_path, spoil, cause):
    path = tmp_path / "50% #1.db"
    await (await Database.open(path)).close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(HostError, match=cause):
        await Database.open(path)
    assert path.read_bytes() == before


async def test_an_action_on_a_locked_database_does_not_happen_and_can_be_taken_again(server, caplog):
    await second_round(server)
    with closing(sqlite3.connect(server.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = await server.ann.slash("chase run", roll=10)
    assert "locked" in refused.text
    assert "did not happen" in refused.text
    assert "120 ft" in server.line("Ann")
    await server.ann.slash("chase run", roll=10)
    assert "90 ft" in server.line("Ann")
    caplog.clear()


async def test_an_action_on_a_full_disk_does_not_happen(server, caplog):
    await second_round(server)
    await server.env.bot.database._writer.execute("PRAGMA max_page_count = 1")
    for count in range(1, 50):  # until what room is left in the last pages runs out
        if "full" in (answer := await server.gm.slash("scene add", name=f"Thug {count}")).text:
            break
    assert "did not happen" in answer.text
    assert f"Thug {count}" not in server.text()
    await server.restart()
    assert sum(c.name.startswith("Thug") for c in (await server.scene()).cast.values()) == count - 1
    caplog.clear()


async def test_a_reminder_that_cannot_be_marked_as_sent_is_not_repeated(server):
    await second_round(server)
    writer = server.env.bot.database._writer
    await writer.execute("PRAGMA query_only = ON")
    await server.wait(5 * MINUTE)
    assert len(reminders(server)) == 1
    await writer.execute("PRAGMA query_only = OFF")
    await server.wait(HOUR)
    assert len(reminders(server)) == 2


async def test_one_unreadable_scene_is_named_and_kept_while_the_others_go_on(server):
    sound = server.guild.create_text_channel("sound")
    await second_round(server)
    await second_round(server, sound)
    run_sql(
        server.database, f"UPDATE steps SET scene = x'c1' WHERE channel = {server.channel.id} AND serial = 5"
    )
    await server.restart()
    await server.wait(3 * MINUTE)
    assert (len(reminders(server)), len(reminders(server, sound))) == (0, 1)
    assert "cannot be read" in (await server.ann.slash("chase run")).text
    await server.gm.slash("scene undo")
    assert "Round 1" in server.text()


async def test_a_scene_outlives_damage_to_its_channels_record(server):
    await second_round(server)
    run_sql(server.database, "UPDATE channels SET record = x'c1'")
    await server.restart()
    await server.ann.slash("chase run", roll=10)
    assert "Round 2" in server.text()
    assert "90 ft" in server.line("Ann")
