"""A month of play-by-post, judged only by what reaches the channels.

The full run is `MONTH_CHANNELS=50 pytest tests/bot/reminders/test_month.py -s`.
"""

import os
import random
import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.timing.clock import HOUR
from tests.bot.reminders.setups import outage, there_and_back

CHANNELS = int(os.environ.get("MONTH_CHANNELS", 6))
# Summer time begins on 8 March in New York and on 29 March in Berlin.
FIRST_DAY, DAYS = datetime(2026, 3, 2, tzinfo=UTC), 31
ZONES = ("Europe/Berlin", "America/New_York", None)
STEP = timedelta(hours=2)
RETRY_ALLOWANCE = timedelta(minutes=5)


def card_title(message):
    title = message.embeds[0]["title"] if message.embeds else ""
    return title if title.startswith("Round") else ""


@dataclass
class Round:
    opened: datetime
    waiting: set
    reminders: list = field(default_factory=list)


class Watcher:
    """One channel's players, who also keep the books."""

    def __init__(self, server, number):
        self.server, self.zone = server, ZONES[number % len(ZONES)]
        self.channel = server.guild.create_text_channel(f"table-{number}")
        self.gm, *self.players = (user.at(self.channel) for user in (server.gm, server.ann, server.bob))
        self.rounds, self.key, self.read = [], None, 0
        self.missed = Counter()

    def is_quiet(self, moment):
        return bool(self.zone) and not 8 <= moment.astimezone(ZoneInfo(self.zone)).hour < 22

    def first_loud_moment(self, moment):
        while self.is_quiet(moment):
            moment = moment.replace(minute=0, second=0, microsecond=0) + timedelta(hours=1)
        return moment

    async def start(self):
        await self.gm.slash("chase start", lead=150)
        if self.zone:
            await self.gm.slash("scene settings", setting="quiet_hours", value=f"22-8 {self.zone}")
        for player in self.players:
            await player.slash("chase join")
        await self.gm.slash("scene next")
        self.missed.clear()
        self.key, self.read = 2, self.newest()
        self.rounds.append(Round(self.server.env.now(), set(self.players)))

    def stored(self):
        return self.server.env.backend.messages[self.channel.id]

    def newest(self):
        return max(self.stored())

    def title(self):
        return next(filter(None, map(card_title, reversed(self.stored().values()))))

    def catch_up(self):
        for message in [message for message in self.stored().values() if message.id > self.read]:
            sent = datetime.fromtimestamp(((message.id >> 22) + 1420070400000) / 1000, UTC)
            if message.content.startswith("⏰"):
                assert not self.is_quiet(sent)
                assert set(message.ping_user_ids) == self.to_remind()
                self.rounds[-1].reminders.append(sent)
            elif card_title(message) and (key := int(re.search(r"\d+", card_title(message))[0])) != self.key:
                self.missed.update(self.rounds[-1].waiting)
                self.key = key
                self.rounds.append(Round(sent, set(self.players)))
        self.read = self.newest()

    def to_remind(self):
        return {player.id for player in self.rounds[-1].waiting if self.missed[player] < 2}

    def audit(self, running_since):
        """A reminder that is due has come, once, and not before its time."""
        current = self.rounds[-1]
        earliest = current.opened + timedelta(hours=18) - RETRY_ALLOWANCE
        due = self.first_loud_moment(max(current.opened + timedelta(hours=18), running_since))
        assert all(sent >= earliest for sent in current.reminders)
        if self.to_remind() and self.server.env.now() > due + RETRY_ALLOWANCE:
            assert len(current.reminders) == 1, (self.channel.name, current, self.server.env.now())

    async def play(self, luck):
        for player in self.players:
            if player in self.rounds[-1].waiting and luck.random() < 0.07 and "over" not in self.title():
                await player.slash("chase run")
                self.rounds[-1].waiting.discard(player)
                self.missed[player] = 0
                self.catch_up()


async def test_a_month_with_restarts_errors_and_summer_time_misses_no_reminder_and_repeats_none(server):
    luck, env = random.Random(8), server.env
    server.dice.otherwise = there_and_back
    await outage(server, (FIRST_DAY - env.now()).total_seconds())
    await server.member("Max", manage_guild=True).slash(
        "scene settings", preset="play-by-post", setting="pictures", value="off", server_default=True
    )
    watchers = [Watcher(server, number) for number in range(CHANNELS)]
    for watcher in watchers:
        await watcher.start()
    running_since, outages, faults = env.now(), 0, 0
    while env.now() < FIRST_DAY + timedelta(days=DAYS):
        if luck.random() < 0.04:
            await outage(server, luck.choice([1, 3 * HOUR, 30 * HOUR]))
            running_since, outages = env.now(), outages + 1
        for watcher in luck.sample(watchers, CHANNELS // 3):
            path, status = f"/channels/{watcher.channel.id}/messages", luck.choice([429, 500, 502, 503])
            env.inject_error("POST", path, status=status, times=luck.randint(1, 3))
        planted = sum(fault["times"] for fault in env.backend.faults)
        await server.wait(STEP.total_seconds() + luck.randrange(10 * 60))
        faults += planted - sum(fault["times"] for fault in env.backend.faults)
        env.backend.faults.clear()
        await server.wait(RETRY_ALLOWANCE.total_seconds())
        for watcher in watchers:
            watcher.catch_up()
            if "paused" in watcher.title():
                await watcher.gm.slash("scene end")
            if "over" in watcher.title():
                await watcher.start()
            watcher.audit(running_since)
            await watcher.play(luck)
    counts = Counter(len(each.reminders) for watcher in watchers for each in watcher.rounds)
    print(f"{counts.total()} rounds, {counts[1]} reminders, {outages} restarts, {faults} refused posts")
    assert set(counts) == {0, 1}
    assert min(counts[1], faults) > 4 * CHANNELS
    assert outages > 5
