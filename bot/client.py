"""The Discord client: it owns the database, the tables and the timer, and hands interactions to the cogs."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import discord
from discord import app_commands

from bot.path import catch_up
from bot.reminders import Reminders
from bot.reply import Interaction, Reply
from bot.storage.database import Database, StorageError
from bot.table import Tables
from bot.timing import now
from bot.ui.routes import dispatch
from bot.ui.text import plain
from rules.dice import Dice, fair
from rules.errors import RuleError

log = logging.getLogger(__name__)

_COMPONENTS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_UNEXPECTED = "Something went wrong on my side. /scene show has the scene as it stands."


class HueAndCry(discord.AutoShardedClient):
    """The bot. `dice` is for tests that script their rolls."""

    database: Database

    def __init__(self, database: Path, dice: Dice = fair) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.database_path, self.dice = database, dice
        self.tree = _Tree(self, allowed_contexts=app_commands.AppCommandContext(guild=True))
        self.tables = Tables(self)
        self.reminders = Reminders(self)
        self._background: set[asyncio.Task[None]] = set()
        self._open = False

    async def setup_hook(self) -> None:
        """Open the database, register the commands, and pick up the timers where they were."""
        self.database = await Database.open(self.database_path)
        self._open = True
        import_module("cogs").install(self.tree)  # by name, as extensions are: the cogs import this package
        await self.tree.sync()
        self.reminders.expect(now())

    async def close(self) -> None:
        """Leave Discord, finish what is being written, and close the database."""
        await super().close()
        await self.close_storage()

    async def close_storage(self) -> None:
        """Stop the timers and close the database."""
        if self._open:
            self._open = False
            self.reminders.stop()
            for task in self._background:
                task.cancel()
            await self.database.close()

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        """Run something in the background."""
        if not self._open:
            work.close()
            return
        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._background.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed", exc_info=error)

    def later(self, seconds: float, work: Callable[[], Coroutine[None, None, None]]) -> asyncio.TimerHandle:
        """Run something in the background after a wait."""
        return asyncio.get_running_loop().call_later(seconds, lambda: self.spawn(work()))

    async def on_interaction(self, interaction: Interaction) -> None:
        """Route buttons, menus and forms. The command tree takes the rest."""
        if interaction.type in _COMPONENTS:
            Reply.to(interaction)
            try:
                await dispatch(interaction)
            except Exception as error:
                await report(interaction, error)


class _Tree(app_commands.CommandTree[HueAndCry]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if interaction.type is discord.InteractionType.application_command:
            Reply.to(interaction)
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await report(interaction, error.__cause__ or error)


async def report(interaction: Interaction, error: BaseException) -> None:
    """The one error handler: tell the user in private, and log what they could not have caused."""
    expected = isinstance(error, RuleError | StorageError)
    if not isinstance(error, RuleError):
        log.error("An interaction failed", exc_info=error)
    with suppress(discord.HTTPException, StorageError):
        await Reply.to(interaction).private(plain(str(error)) if expected else _UNEXPECTED, replace=False)
        await catch_up(interaction)
