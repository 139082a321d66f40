"""One timer for every channel: it waits for the earliest row, then reminds or closes."""

import asyncio
import logging
from typing import TYPE_CHECKING

import discord
from msgspec import structs

from bot.change import Change
from bot.display.card import reminder_text
from bot.publishing import publish, send, show_change
from bot.reply import Post
from bot.storage.channels import due_by, next_due
from bot.table import Table
from bot.timing import close_due, now, reminder_due
from rules.gm_actions import TimeUp
from rules.play import TIMER
from rules.view import view

if TYPE_CHECKING:
    from bot.client import HueAndCry

log = logging.getLogger(__name__)


class Reminders:
    """Wakes when the next channel is due. Each channel is then served on its own, so none delays another."""

    def __init__(self, bot: "HueAndCry") -> None:
        self._bot = bot
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = float("inf")
        self._serving: set[int] = set()

    def expect(self, moment: float | None) -> None:
        """Be awake by this time."""
        if moment is not None and moment < self._alarm_at:
            self.stop()
            self._alarm_at = moment
            self._alarm = self._bot.later(max(0, moment - now()), self._wake)

    def stop(self) -> None:
        """Cancel the wait."""
        if self._alarm:
            self._alarm.cancel()
        self._alarm_at = float("inf")

    async def _wake(self) -> None:
        self.stop()
        moment = now()
        for channel in await due_by(self._bot.database, moment):
            if channel not in self._serving:
                self._serving.add(channel)
                self._bot.spawn(self._serve(channel))
        self.expect(await next_due(self._bot.database, moment))

    async def _serve(self, channel: int) -> None:
        try:
            table = await self._bot.tables.get(channel)
            if not await _close_if_due(table):
                await _remind_if_due(table)
        finally:
            self._serving.discard(channel)


def _passed(moment: float | None) -> bool:
    return moment is not None and moment <= now()


async def _close_if_due(table: Table) -> bool:
    async with table.lock:
        if not (table.scene and _passed(close_due(table.record.clock, table.scene))):
            return False
        change = Change(table, TIMER)
        change.take(TimeUp())
        await change.commit()
    await show_change(change, None)
    return True


async def _remind_if_due(table: Table) -> None:
    """A reminder is sent before it is marked as sent, so a crash between the two loses nothing."""
    await publish(table)
    scene, clock, card = table.scene, table.record.clock, table.record.card
    if not (scene and _passed(reminder_due(clock, scene))):
        return
    seen = view(scene)
    link = f"https://discord.com/channels/{table.record.guild}/{table.channel}/{card.message}" if card else ""
    post = Post(reminder_text(seen, link), pings=seen.deciders(seen.awaited))
    try:
        await send(table, None, post, nonce=f"{table.channel % 10**10}.{clock.since:.0f}.{clock.reminders}")
    except discord.HTTPException as error:
        log.warning("A reminder in channel %s failed: %s", table.channel, error)
    async with table.lock:
        current = table.record.clock
        if current.since == clock.since:
            sent = structs.replace(current, since=now(), reminders=clock.reminders + 1)
            await table.save(structs.replace(table.record, clock=sent))
