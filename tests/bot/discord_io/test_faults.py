import discord
import pytest

from bot.timing.clock import DAY, HOUR, MINUTE
from tests.bot.reminders.setups import SENDS, outage, reminders, second_round
from tests.server import text_of


def tries(server, channel=None):
    """Every attempt to post a reminder."""
    path = f"/channels/{(channel or server.channel).id}/messages"
    posts = (call.json for call in server.env.http_requests if (call.method, call.path) == ("POST", path))
    return [post for post in posts if (post.get("content") or "").startswith("⏰")]


def warnings(server, user, channel=None):
    return [m.content for m in (channel or server.channel).history(viewer=user.member) if "⚠️" in m.content]


async def deny(server, **permissions):
    bot = server.env.bot
    channel = bot.get_channel(server.channel.id)
    await channel.set_permissions(channel.guild.me, **permissions)
    await server.env.settle()


async def new_thread(server, *, in_forum=False):
    """A thread as the test sees it, and as the bot does."""
    parent = server.guild.create_forum_channel("games") if in_forum else server.channel
    await server.env.settle()
    channel = server.env.bot.get_channel(parent.id)
    if in_forum:
        created, _ = await channel.create_thread(name="aside", content="A game.")
    else:
        created = await channel.create_thread(name="aside", type=discord.ChannelType.public_thread)
    return parent.threads[0], created


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_a_passing_failure_is_retried_with_back_off_under_one_nonce_even_after_a_restart(
    server, status
):
    await second_round(server)
    server.env.inject_error(*SENDS, status=status, times=3)
    await server.wait(2 * MINUTE + 15 + 1)
    assert len(tries(server)) == 2
    await server.restart()
    await server.wait(30 + 60 - 2)
    assert (len(tries(server)), reminders(server)) == (3, [])
    await server.wait(2)
    assert len(reminders(server)) == 1
    assert len({(post["nonce"], post["enforce_nonce"]) for post in tries(server)}) == 1
    await server.wait(HOUR)
    assert len({post["nonce"] for post in tries(server)}) == 2


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [
        (404, 10003, "the channel is gone"),
        (403, 50001, "View Channel"),
        (403, 50013, "Send Messages"),
        (400, 160005, "the thread is locked"),
    ],
)
async def test_a_lasting_failure_stops_and_the_gm_hears_why_once_at_their_next_command(
    server, status, code, cause
):
    elsewhere = server.guild.create_text_channel("elsewhere")
    await second_round(server)
    await server.gm.slash("scene timer", close="10 min")
    server.env.inject_error(*SENDS, status=status, code=code, times=None)
    await server.wait(DAY)
    assert (len(tries(server)), "Round 2" in server.text()) == (1, True)
    await server.restart()
    for user in server.ann, server.gm, server.gm:
        await user.at(elsewhere).slash("scene timer")
    [warning] = warnings(server, server.gm, elsewhere)
    assert cause in warning
    assert f"<#{server.channel.id}>" in warning
    assert warnings(server, server.ann, elsewhere) == []


async def test_reminders_start_again_with_the_next_action_once_the_permission_is_back(server):
    await second_round(server)
    await deny(server, send_messages=False)
    await server.wait(HOUR)
    await deny(server, send_messages=True)
    await server.ann.press("Run")
    await server.wait(3 * MINUTE)
    assert len(reminders(server)) == 1


async def test_a_timed_close_whose_card_is_refused_stops_the_timer(server):
    await second_round(server)
    await server.gm.slash("scene timer", remind="off", close="1 min")
    await deny(server, send_messages=False)
    await server.wait(HOUR)
    await server.gm.slash("scene show")
    assert "Round 3" in server.text()
    assert "paused" not in server.text()
    assert len(warnings(server, server.gm)) == 1


async def test_a_broken_channel_does_not_delay_another(server):
    broken = server.guild.create_text_channel("broken")
    await second_round(server, broken)
    await second_round(server)
    server.env.inject_error("POST", f"/channels/{broken.id}/messages", status=503, times=None)
    await server.wait(2 * MINUTE + 0.1)
    assert (len(tries(server, broken)), len(reminders(server))) == (1, 1)


async def test_a_crowd_of_overdue_channels_is_paced_and_none_is_left_out(server):
    channels = [server.guild.create_text_channel(f"table-{number}") for number in range(12)]
    for channel in channels:
        await second_round(server, channel)
    await outage(server, HOUR)
    await server.wait(2)
    sent = sorted(reminder.created_at for channel in channels for reminder in reminders(server, channel))
    assert [round((moment - sent[0]).total_seconds()) for moment in sent] == [0] * 10 + [1] * 2


@pytest.mark.parametrize("in_forum", [False, True])
async def test_an_archived_thread_has_its_own_scene_and_gets_its_reminder(server, in_forum):
    thread, created = await new_thread(server, in_forum=in_forum)
    await second_round(server, thread)
    await created.edit(archived=True)
    await server.restart()
    server.env.inject_error("PATCH", f"/channels/{thread.id}/messages/*", status=400, code=50083)
    await server.wait(3 * MINUTE)
    assert len(reminders(server, thread)) == 1
    assert [m for m in server.messages(thread) if m.embeds and m.components] == [server.card(thread)]
    assert server.pinged(server.card(thread)) == set()
    assert await server.scene() is None


async def test_a_thread_that_was_never_cached_is_played_and_reminded(server):
    thread, created = await new_thread(server)
    await server.env.settle()
    created.guild._remove_thread(created)
    await second_round(server, thread)
    await server.wait(3 * MINUTE)
    assert server.env.bot.get_channel(thread.id) is None
    assert len(reminders(server, thread)) == 1


@pytest.mark.parametrize(("flag", "opens"), [("send_messages", True), ("send_messages_in_threads", False)])
async def test_a_thread_needs_its_own_permission_and_not_the_channels(server, flag, opens):
    thread, _ = await new_thread(server)
    await deny(server, **{flag: False})
    answer = await server.gm.at(thread).slash("chase start")
    assert (bool(await server.scene(thread)), "in Threads" in answer.text) == (opens, not opens)


async def test_a_passing_fault_in_registering_commands_does_not_stop_the_bot(server):
    await second_round(server)
    server.env.inject_error("PUT", "/applications/*/commands", status=503)
    await server.restart()
    await server.wait(5 * MINUTE + 1)
    assert len(reminders(server)) == 1
    assert sum(call.method == "PUT" for call in server.env.http_requests) == 3


async def test_a_card_that_the_bot_may_no_longer_edit_is_posted_through_the_command(server):
    await second_round(server)
    server.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await server.ann.slash("chase run", roll=10)
    assert "90 ft" in server.line("Ann")


@pytest.mark.parametrize(
    ("flag", "name"), [("send_messages", "Send Messages"), ("embed_links", "Embed Links")]
)
async def test_a_scene_does_not_open_without_a_permission_and_the_permission_is_named(server, flag, name):
    await deny(server, **{flag: False})
    assert name in (await server.gm.slash("chase start")).text
    assert await server.scene() is None


async def test_a_scene_opens_without_pictures_where_files_are_not_allowed(server):
    await deny(server, attach_files=False)
    await server.gm.slash("chase start")
    assert "Attach Files" in text_of(server.card())
    assert server.card().attachments == []
