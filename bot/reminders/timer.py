"""One timer for every channel: it waits for the earliest row, and has each channel that is due served."""

import asyncio
import logging
from math import inf

from bot.discord_io.base_client import BaseClient
from bot.reminders.overdue import serve
from bot.reminders.stoppages import Stoppages
from bot.storage.channels import due_by, next_due
from bot.storage.database import StorageError
from bot.timing.clock import HOUR, MINUTE, now
from bot.timing.schedule import due

log = logging.getLogger(__name__)

# After an outage everything is due at once. This many a second stays inside Discord's global limit.
CHANNELS_A_SECOND = 10
# The loop's clock stands still while the machine sleeps, so a long wait is taken in parts.
LONGEST_WAIT = HOUR


class Reminders:
    """Wakes when the next channel is due. Each channel is then served on its own, so none delays another."""

    def __init__(self, bot: BaseClient, stoppages: Stoppages) -> None:
        self._bot, self._stoppages = bot, stoppages
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = inf
        self._serving: set[int] = set()

    def expect(self, moment: float | None) -> None:
        """Be awake by this time."""
        if moment is not None and moment < self._alarm_at:
            self.stop()
            self._alarm_at = moment
            self._alarm = self._bot.later(min(max(0, moment - now()), LONGEST_WAIT), self._wake)

    def stop(self) -> None:
        """Cancel the wait."""
        if self._alarm:
            self._alarm.cancel()
        self._alarm_at = inf

    async def _wake(self) -> None:
        self.stop()
        moment = now()
        try:
            overdue = await due_by(self._bot.database, moment)
            self.expect(await next_due(self._bot.database, moment))
        except StorageError as error:
            log.warning("The timers could not be read: %s", error)
            self.expect(moment + MINUTE)
            return
        waiting = [channel for channel in overdue if channel not in self._serving]
        for channel in waiting[:CHANNELS_A_SECOND]:
            self._serving.add(channel)
            self._bot.spawn(self._serve(channel))
        if waiting[CHANNELS_A_SECOND:]:
            self.expect(moment + 1)

    async def _serve(self, channel: int) -> None:
        try:
            state = await self._bot.channels.get(channel)
            await serve(self._bot, self._stoppages, state)
        except StorageError as error:
            log.warning("The timer of channel %s must wait: %s", channel, error)
            self._bot.later(MINUTE, lambda: self._serve(channel))
            return
        # A wake in the meantime has passed this channel over.
        self._serving.discard(channel)
        self.expect(due(state.record.clock, state.scene))
