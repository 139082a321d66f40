"""The card keeps up with the scene, whatever fails on the way."""

import pytest

from bot.timing.clock import MINUTE
from tests.bot.reminders.setups import SENDS, second_round
from tests.server import labels_of

EDITS = ("PATCH", "/channels/*/messages/*")


@pytest.fixture(autouse=True)
def patient_retries(monkeypatch):
    """The simulated server would sit through the first retry's two seconds."""
    monkeypatch.setattr("bot.discord_io.publishing.RETRY_WAITS", (MINUTE,))


def live_cards(server):
    return [message for message in server.messages() if message.embeds and labels_of(message)]


async def picture(server):
    return await server.card().attachments[0].read()


async def test_an_edit_in_mid_round_keeps_the_picture_without_sending_it_again(server):
    await server.gm.slash("chase start")
    [before] = server.card().attachments
    await server.ann.press("Run")
    edit = server.env.http_requests[-1].json["data"]
    assert "attachments" not in edit
    assert edit["embeds"][0]["image"]["url"] == f"attachment://{before.filename}"
    assert [attachment.id for attachment in server.card().attachments] == [before.id]


async def test_a_new_picture_is_not_forgotten_when_its_edit_fails(server):
    await server.gm.slash("chase start")
    before = await picture(server)
    server.env.inject_error(*EDITS, status=503)
    await server.gm.slash("scene add", name="Dog")
    await server.wait(MINUTE + 1)
    assert "Dog" in server.text()
    assert await picture(server) != before


async def test_a_card_goes_out_although_its_picture_cannot_be_drawn(server, monkeypatch, caplog):
    monkeypatch.setattr("bot.discord_io.publishing.draw", abs)
    await server.gm.slash("chase start")
    assert ("Run" in server.labels(), server.card().attachments) == (True, [])
    assert "bad operand" in caplog.text
    caplog.clear()


async def test_a_timed_card_does_without_its_picture_where_files_are_refused(server):
    await server.gm.slash("chase start", lead=300)
    await server.ann.press("Run")
    await server.gm.slash("scene timer", remind="off", close="1 min")
    await server.restart()
    server.env.inject_error(*SENDS, status=403, code=50013)
    await server.wait(MINUTE + 1)
    assert ("Round 2" in server.text(), server.card().attachments) == (True, [])
    assert "⚠️" not in (await server.gm.slash("scene timer")).text


async def test_a_card_that_a_stop_kept_from_being_posted_is_posted_at_the_next_start(server):
    await second_round(server, preset="voice")
    server.env.inject_error("POST", "/webhooks/*", status=503)
    server.env.inject_error(*SENDS, status=503)
    await server.gm.press("Next round")
    assert live_cards(server) == []
    for _ in range(2):
        await server.restart()
        assert live_cards(server) == [server.card()]
    assert "Round 3" in server.text()


async def test_a_new_card_that_someone_else_brings_out_still_pings_all_but_who_closed_the_round(server):
    await second_round(server)
    await server.bob.press("Run")
    server.env.inject_error("POST", "/webhooks/*", status=503)
    server.env.inject_error(*SENDS, status=503)
    await server.ann.press("Run")
    await server.bob.slash("hp", max=10)
    assert ("Round 3" in server.text(), server.pinged(server.card())) == (True, {server.bob.id})
