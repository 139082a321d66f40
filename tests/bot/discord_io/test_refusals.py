"""What Discord refuses is said, or sent another way, and nobody is left out."""

import pytest

from bot.timing.clock import HOUR, MINUTE
from tests.bot.discord_io.test_faults import deny
from tests.bot.discord_io.test_reply import CALLBACK
from tests.bot.reminders.setups import SENDS, second_round

THIEVES = [f"Thief {letter}" for letter in "ABCDEFGH"]


def private_words(server, user):
    return "\n".join(m.content for m in server.channel.history(viewer=user.member) if m.flags.ephemeral)


async def test_the_gm_is_told_that_automod_refused_the_card(server):
    for route in CALLBACK, SENDS:
        server.env.inject_error(*route, status=400, code=200000)
    answer = (await server.gm.slash("chase start")).text
    assert "the card cannot show it: AutoMod" in answer
    await server.gm.slash("scene show")
    assert "Round 1" in server.text()


async def test_where_uploads_are_limited_cards_go_without_pictures_for_an_hour(server):
    for route in CALLBACK, SENDS:
        server.env.inject_error(*route, status=403, code=400001)
    await server.gm.slash("chase start")
    assert ("Run" in server.labels(), server.card().attachments) == (True, [])
    await server.gm.slash("scene show")
    assert server.card().attachments == []
    await server.wait(HOUR)
    await server.gm.slash("scene show")
    assert len(server.card().attachments) == 1


async def test_where_uploads_are_limited_the_recap_is_still_told(server):
    await second_round(server)
    server.env.inject_error(*CALLBACK, status=403, code=400001)
    await server.ann.slash("scene recap")
    [story] = server.messages()[-1].embeds
    assert (story.title, story.image.url) == ("The story so far", None)


async def test_a_card_that_follows_a_private_answer_is_posted_to_the_channel(server):
    await second_round(server)
    answer = await server.gm.slash("scene next")
    assert answer.result.response.ephemeral
    assert (answer.result.followups, "Round 3" in server.text()) == ([], True)


@pytest.mark.parametrize("known", [True, False])
async def test_a_roster_that_cannot_be_attached_says_why(server, known):
    if known:
        await deny(server, attach_files=False)
    else:
        server.env.inject_error(*CALLBACK, status=403, code=400001)
    answer = await server.gm.slash("guards template")
    assert ("Attach Files" in answer.text, answer.private.attachments) == (True, [])


async def sneak_past_many(server, refuse):
    rows = "".join(f"Sentry number {number},Gate,Gate\n" for number in range(8))
    await server.gm.slash("guards start", file=("roster.csv", f"Guard,Day,Night\n{rows}".encode()))
    for thief in THIEVES:
        await server.gm.slash("scene add", name=thief)
    await refuse()
    return await server.gm.slash("guards sneak", place="Gate", who=",".join(THIEVES))


async def test_secret_rolls_that_cannot_be_attached_come_as_messages(server):
    answer = await sneak_past_many(server, lambda: deny(server, attach_files=False))
    messages = [answer.result.response, *answer.result.followups]
    assert len(messages) > 1
    assert not any(message.attachments for message in messages)
    assert all(f"**{thief}**" in "".join(message.content for message in messages) for thief in THIEVES)


async def test_secret_rolls_that_discord_did_not_take_stay_unread(server, monkeypatch):
    monkeypatch.setattr("bot.discord_io.reply.PATIENCE", 0.5)

    async def refuse():
        server.env.inject_error(*CALLBACK, status=503)

    await sneak_past_many(server, refuse)
    await server.gm.slash("scene timer")
    assert "🤫" in private_words(server, server.gm)


async def test_a_refused_registration_does_not_keep_the_bot_offline(server, caplog):
    await second_round(server)
    server.env.inject_error("PUT", "/applications/*/commands", status=403, code=50001)
    await server.restart()
    await server.wait(3 * MINUTE)
    assert server.messages()[-1].content.startswith("⏰")
    assert "could not be registered" in caplog.text
    caplog.clear()


async def test_every_one_of_ninety_players_is_pinged_and_reminded(server):
    await server.gm.slash("chase start", lead=300)
    await server.gm.slash("scene settings", setting="pictures", value="off")
    players = [server.member(f"P{number}") for number in range(90)]
    for player in players:
        await player.slash("chase join")
    for occasion in (lambda: server.gm.slash("scene next")), (lambda: server.wait(3 * MINUTE)):
        before = len(server.messages())
        await occasion()
        pings = [user for message in server.messages()[before:] for user in server.pinged(message)]
        assert sorted(pings) == sorted(player.id for player in players)
