"""The simulated server's clock starts at midnight UTC, in January."""

from bot.timing.clock import DAY, HOUR, MINUTE
from tests.bot.reminders.setups import outage, reminded, reminders, second_round
from tests.server import text_of

BY_POST = {"preset": "play-by-post"}


async def test_those_awaited_are_reminded_after_two_minutes_and_four_more_and_then_left_alone(server):
    await second_round(server)
    await server.ann.press("Run")
    await server.wait(2 * MINUTE - 1)
    assert reminded(server) == []
    await server.wait(4 * MINUTE)
    assert reminded(server) == [{server.bob.id}]
    await server.wait(2)
    assert len(reminders(server)) == 2
    await server.wait(DAY)
    assert reminded(server) == [{server.bob.id}] * 2
    assert "Round 2" in server.text()


async def test_a_reminder_says_what_hangs_over_a_player(server):
    await second_round(server)
    await server.gm.slash("scene edit", who="Ann", condition="prone")
    await server.gm.slash("chase spell", spell="haste", targets="Bob", rounds=1)
    await server.wait(2 * MINUTE + 1)
    _, ann, bob = reminders(server)[0].content.splitlines()
    assert ("prone" in ann, "haste (ending)" in bob) == (True, True)


async def test_the_gm_is_reminded_when_nobody_else_is_awaited(server):
    await server.gm.slash("chase start")
    await server.ann.press("Run")
    await server.wait(2 * MINUTE + 1)
    assert reminded(server) == [{server.gm.id}]


async def test_an_undo_starts_the_wait_again_and_takes_back_a_timer(server):
    await second_round(server)
    await server.gm.slash("scene timer", close="3 min")
    await server.wait(MINUTE)
    await server.gm.press("Undo")
    await server.wait(2 * MINUTE - 1)
    assert reminded(server) == []
    await server.wait(HOUR)
    assert (len(reminders(server)), "Round 2" in server.text()) == (2, True)


async def test_a_scene_that_is_being_prepared_is_never_reminded_or_posted_after_a_restart(server):
    await server.gm.slash("scene prepare")
    await server.gm.slash("chase start")
    await server.gm.slash("scene timer", remind="10s", close="20s")
    await outage(server, HOUR)
    await server.wait(HOUR)
    assert not [call for call in server.env.http_requests if call.path.startswith("/channels")]


async def test_a_voice_table_is_never_pinged(server):
    await second_round(server, preset="voice")
    await server.wait(DAY)
    assert not any(map(server.pinged, server.messages()))


async def test_play_by_post_posts_results_reminds_at_18_hours_below_the_card_and_closes_at_24(server):
    await second_round(server, **BY_POST)
    await server.ann.press("Run")
    assert "**Ann**" in server.messages()[-1].content
    await server.wait(18 * HOUR + 1)
    *_, card, reminder = server.messages()
    assert "Round 2" in text_of(card)
    assert (server.pinged(card), server.pinged(reminder)) == (set(), {server.bob.id})
    assert f"/{card.id}" in reminder.content
    assert f"<t:{server.env.now().timestamp() - 1 + 6 * HOUR:.0f}:R>" in reminder.content
    assert [message for message in server.messages() if message.embeds and message.components] == [card]
    await server.wait(6 * HOUR - 2)
    assert "Round 2" in server.text()
    await server.wait(2)
    assert "Round 3" in server.text()
    assert server.pinged(server.card()) == {server.ann.id, server.bob.id}


async def test_quiet_hours_hold_a_reminder_until_morning_and_the_six_hours_of_notice_start_then(server):
    await second_round(server, **BY_POST)
    # 18:00 UTC is 03:00 in Tokyo, whose 08:00 is 23:00 UTC.
    await server.gm.slash("scene settings", setting="quiet hours", value="10pm-8am Tokyo")
    await server.wait(23 * HOUR - 1)
    assert reminded(server) == []
    await server.wait(6 * HOUR)
    assert (len(reminders(server)), "Round 2" in server.text()) == (1, True)
    await server.wait(2)
    assert "Round 3" in server.text()


async def test_a_card_posted_in_quiet_hours_makes_no_sound(server):
    await second_round(server)
    await server.gm.slash("scene settings", setting="quiet_hours", value="23-7 UTC")
    await server.gm.slash("scene next")
    pinging = filter(server.pinged, server.messages())
    assert [card.flags.suppress_notifications for card in pinging] == [False, True]


async def test_after_an_outage_there_is_one_reminder_its_full_notice_and_then_one_close(server):
    await second_round(server, **BY_POST)
    await outage(server, 9 * DAY)
    await server.wait(6 * HOUR - 1)
    assert (len(reminders(server)), "Round 2" in server.text()) == (1, True)
    await server.wait(12 * HOUR)
    assert (len(reminders(server)), "Round 3" in server.text()) == (1, True)


async def test_an_outage_after_the_reminder_closes_one_round(server):
    await second_round(server, **BY_POST)
    await server.wait(19 * HOUR)
    await outage(server, 9 * DAY)
    await server.wait(HOUR)
    assert (len(reminders(server)), "Round 3" in server.text()) == (1, True)


async def test_an_outage_that_ends_in_quiet_hours_wakes_nobody(server):
    await second_round(server)
    await server.gm.slash("scene settings", setting="quiet_hours", value="2-7 UTC")
    await outage(server, 3 * HOUR)
    await server.wait(4 * HOUR - 1)
    assert reminded(server) == []
    await server.wait(2)
    assert len(reminders(server)) == 1


async def test_two_missed_rounds_end_a_players_pings_until_they_act(server):
    await second_round(server, **BY_POST)
    for _ in range(2):
        await server.ann.press("Run")
        await server.wait(DAY + 1)
    assert reminded(server) == [{server.bob.id}] * 2
    assert server.pinged(server.card()) == {server.ann.id}
    await server.ann.press("Run")
    await server.wait(DAY + 1)
    assert (len(reminders(server)), "Round 5" in server.text()) == (2, True)
    await server.bob.press("Run")
    await server.ann.press("Run")
    assert server.pinged(server.card()) == {server.bob.id}


async def test_the_gm_is_reminded_when_only_a_silent_player_is_awaited_and_no_timer_will_close(server):
    await second_round(server)
    for _ in range(2):
        await server.ann.press("Run")
        await server.gm.press("Next round")
    await server.ann.press("Run")
    await server.wait(3 * MINUTE)
    assert reminded(server) == [{server.gm.id}]


async def test_a_scene_pauses_when_nobody_has_acted_for_two_rounds(server):
    await second_round(server, **BY_POST)
    await server.wait(10 * DAY)
    assert "Round 3" in server.text()
    assert "nobody has acted" in server.text()
    assert len(reminders(server)) == 2
    await server.gm.press("Resume")
    await server.wait(DAY + 1)
    assert "Round 4" in server.text()


async def test_a_snooze_puts_off_one_players_reminder_and_survives_a_restart(server):
    await second_round(server, **BY_POST)
    await server.ann.slash("scene snooze", **{"for": "19h"})
    await server.wait(18 * HOUR + 1)
    await server.bob.press("Snooze", reminders(server)[0])
    await server.restart()
    await server.wait(3 * HOUR)
    assert reminded(server) == [{server.bob.id}, {server.ann.id}, {server.bob.id}]


async def test_a_snooze_that_ends_in_quiet_hours_wakes_only_the_player_who_asked(server):
    await second_round(server)
    await server.gm.slash("scene settings", setting="quiet_hours", value="23-7 UTC")
    await server.ann.slash("scene snooze", **{"for": "1h"})
    await server.wait(6 * HOUR)
    assert reminded(server) == [{server.ann.id}]


async def test_a_snooze_ends_with_the_players_action_and_cannot_hold_the_round(server):
    await second_round(server, **BY_POST)
    await server.ann.slash("scene snooze")
    await server.ann.press("Run")
    assert "Nothing is waiting on you" in (await server.ann.slash("scene snooze")).text
    assert "before your snooze ends" in (await server.bob.slash("scene snooze", **{"for": "2 days"})).text
    await server.wait(DAY + 1)
    assert (reminded(server), "Round 3" in server.text()) == ([], True)


async def test_a_player_who_is_away_is_neither_pinged_nor_waited_for_until_they_act(server):
    await second_round(server)
    await server.wait(3 * MINUTE)
    await server.bob.press("I'm away", reminders(server)[0])
    assert "Round 2" in server.text()
    await server.ann.press("Run")
    await server.wait(1)
    assert "Round 3" in server.text()
    assert server.pinged(server.card()) == {server.ann.id}
    assert "earlier round" in (await server.ann.press("I'm away", reminders(server)[0])).text
    await server.bob.press("Run")
    await server.ann.press("Run")
    await server.ann.press("Run")
    await server.wait(1)
    assert "Round 4" in server.text()


async def test_a_scene_does_not_run_away_when_everyone_is_away(server):
    await second_round(server)
    await server.ann.slash("scene away")
    await server.bob.slash("scene away")
    await server.wait(HOUR)
    assert "Round 2" in server.text()
    assert reminded(server) == [{server.gm.id}] * 2
    await server.bob.slash("scene away")
    assert "is back" in server.messages()[-1].content


async def test_the_turn_of_a_player_who_is_away_is_played_for_them_in_initiative_order(server):
    await second_round(server)
    await server.gm.slash("scene settings", setting="strict_order", value="on")
    await server.bob.slash("scene away")
    for round_ in 2, 3:
        await server.wait(1)
        assert f"Round {round_}" in server.text()
        assert (await server.ann.press("Run")).text == ""


async def test_the_gm_can_undo_what_was_done_for_a_player_who_is_away(server):
    await second_round(server)
    await server.bob.slash("scene away")
    await server.ann.press("Run")
    await server.wait(1)
    await server.gm.press("Undo")
    await server.wait(MINUTE)
    assert "Round 2" in server.text()


async def test_the_round_goes_on_when_the_awaited_player_has_left_the_server(server):
    await second_round(server)
    await server.ann.press("Run")
    server.guild.remove_member(server.bob.member)
    await server.wait(7 * MINUTE)
    assert "Round 3" in server.text()
    assert server.pinged(server.card()) == {server.ann.id}


async def test_the_round_goes_on_when_the_awaited_player_is_removed(server):
    await second_round(server)
    await server.ann.press("Run")
    await server.gm.slash("scene remove", who="Bob")
    await server.wait(3 * MINUTE)
    assert "Round 3" in server.text()
    assert reminded(server) == [{server.ann.id}]
