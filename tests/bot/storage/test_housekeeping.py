import sqlite3
from contextlib import closing

from discord import ChannelType

from bot.storage.integrity import files_of
from bot.timing.clock import DAY, HOUR
from tests.bot.reminders.setups import outage, second_round


def rows(server, sql):
    with closing(sqlite3.connect(server.database)) as connection:
        return connection.execute(sql).fetchall()


def tables_in_use(server):
    names = (name for (name,) in rows(server, "SELECT name FROM sqlite_master WHERE type = 'table'"))
    return {name for name in names if rows(server, f"SELECT 1 FROM {name} LIMIT 1")}


async def days_later(server, days):
    await outage(server, days * DAY)
    await server.wait(HOUR)


async def leave_data(server):
    await second_round(server)
    await server.ann.slash("me set", name="Annika Quickfoot", line="speed 40")
    await server.member("Max", manage_guild=True).slash("scene settings", preset="voice", server_default=True)
    assert tables_in_use(server) == {"channels", "steps", "library", "servers"}


async def test_undo_history_is_pruned_after_30_days_but_the_scene_and_its_last_rounds_stay(server):
    await server.gm.slash("chase start")
    await server.gm.slash("scene end")
    await second_round(server)
    for roll in 10, 9, 10, 9:
        await server.ann.slash("chase run", roll=roll)
        await server.bob.slash("chase run", roll=roll)
    everything = rows(server, "SELECT count(*), count(scene) FROM steps")
    await days_later(server, 29)
    assert rows(server, "SELECT count(*), count(scene) FROM steps") == everything
    await days_later(server, 1)
    # The earlier scene's two steps are gone. Two steps in each of rounds 3, 4 and 5 can be returned to.
    assert rows(server, "SELECT count(*), count(scene) FROM steps") == [(everything[0][0] - 2, 6)]
    assert "nothing that far back" in (await server.gm.slash("scene undo", steps=8)).text
    await server.gm.slash("scene undo", steps=2)
    assert "Round 5" in server.text()


async def test_a_channel_is_forgotten_after_a_year_without_an_action(server):
    await leave_data(server)
    await days_later(server, 364)
    assert await server.scene()
    await server.wait(DAY)
    assert tables_in_use(server) == {"library", "servers"}
    assert "no scene" in (await server.gm.slash("scene show")).text


async def test_a_week_after_removal_from_a_server_its_data_is_deleted_and_no_others(server):
    other = server.env.create_guild("Other")
    channel, member = other.create_text_channel("table"), other.add_member(server.env.create_user("Odo"))
    await leave_data(server)
    await member.slash(channel, "chase start")
    await server.env.bot.get_guild(server.guild.id).leave()
    await server.wait(7 * DAY - HOUR)
    assert b"Annika" in on_disk(server)
    await server.wait(DAY)
    assert rows(server, "SELECT DISTINCT channel FROM steps") == [(channel.id,)]
    assert tables_in_use(server) == {"channels", "steps"}
    assert b"Annika" not in on_disk(server)


async def test_a_server_that_invites_the_bot_back_has_lost_nothing(server):
    await leave_data(server)
    guild = server.env.bot.get_guild(server.guild.id)
    await server.env.bot.on_guild_remove(guild)
    await server.env.bot.on_guild_join(guild)
    assert tables_in_use(server) == {"channels", "steps", "library", "servers"}
    await server.wait(8 * DAY)
    assert "Annika" in (await server.ann.slash("me show")).text


async def test_an_outage_at_discord_deletes_nothing(server):
    await leave_data(server)
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    await server.wait(8 * DAY)
    assert tables_in_use(server) == {"channels", "steps", "library", "servers"}


async def test_a_removal_while_the_bot_was_off_is_acted_on_after_a_week(server):
    await leave_data(server)
    await server.env.bot.close_storage()
    del server.env.backend.guilds[server.guild.id]
    await outage(server, HOUR)
    await server.wait(7 * DAY)
    assert "steps" in tables_in_use(server)
    await server.wait(HOUR)
    assert tables_in_use(server) == set()


def on_disk(server):
    """The database and its write-ahead log, as the running bot has them."""
    return b"".join(file.read_bytes() for file in files_of(server.database))


async def test_a_forgotten_character_is_off_the_disk_within_two_days(server):
    await server.ann.slash("me set", name="Annika Quickfoot", line="speed 40")
    await server.ann.slash("me forget", name="Annika")
    await server.wait(2 * DAY)
    assert b"annika" not in on_disk(server).lower()


async def test_a_character_deleted_for_good_is_off_the_disk_at_once_with_its_import(server):
    form = await server.ann.slash("me import")
    await (await form.submit({"text": "Annika Quickfoot\nSpeed 40 ft.\nhp 9\nAC 14"})).press("Save")
    assert b"Annika" in on_disk(server)
    await (await server.ann.slash("me forget", name="Annika")).press("Delete for good")
    assert b"annika" not in on_disk(server).lower()


async def test_a_bonus_given_in_a_scene_does_not_bring_back_a_forgotten_sheet(server):
    await server.ann.slash("me set", line="hp 77")
    await second_round(server)
    await server.ann.slash("me forget", name="Ann")
    await server.ann.slash("chase maneuver", skill="tumble", bonus=5)
    shown = (await server.ann.slash("me show")).text
    assert ("Tumble +5" in shown, "77" in shown) == (True, False)


async def test_a_discarded_bench_is_deleted_and_an_open_one_kept(server):
    for user, quarry in (server.gm, "Moth"), (server.bob, "Vesper"):
        await user.slash("scene prepare")
        draft = await user.slash("chase start", quarry=quarry)
    await draft.press("Discard")
    await server.wait(2 * DAY)
    assert b"Vesper" not in on_disk(server)
    assert "Moth" in (await server.gm.slash("scene prepare")).text
    assert server.messages() == []


async def test_deleting_a_channel_or_a_thread_deletes_its_scenes(server):
    channel = server.env.bot.get_channel(server.channel.id)
    thread = await channel.create_thread(name="aside", type=ChannelType.public_thread)
    for place in server.channel, *server.channel.threads:
        await server.gm.at(place).slash("chase start")
    await thread.delete()
    await server.env.settle()
    assert rows(server, "SELECT DISTINCT channel FROM steps") == [(channel.id,)]
    await channel.delete()
    await server.env.settle()
    assert tables_in_use(server) == set()
