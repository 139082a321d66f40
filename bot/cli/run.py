"""`hue-and-cry run`: the bot itself."""

import gc
import logging
import sys

from bot.cli.account import explaining_sign_in
from bot.cli.lock import sole_use_of
from bot.cli.process import run_until_stopped, start_logging
from bot.client import HueAndCry
from bot.discord_io.permissions import invite_link
from bot.discord_io.publishing import warm_up_painter
from bot.extensions import EXTENSIONS
from bot.settings import Settings

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop

log = logging.getLogger(__name__)


def run(settings: Settings) -> None:
    """Run the bot until it is told to stop."""
    token = settings.require_token()
    start_logging(logging.INFO, token)
    with sole_use_of(settings.database), explaining_sign_in():
        run_until_stopped(_serve(settings, token), new_event_loop)
    log.info("Stopped.")


async def _serve(settings: Settings, token: str) -> None:
    async with HueAndCry(settings.database, EXTENSIONS, contact=settings.contact) as bot:
        await bot.login(token)
        bot.spawn(warm_up_painter(bot))
        _spare_collections()
        log.info("Signed in as %s. The database is %s", bot.user, settings.database)
        if bot.application_id:
            log.info("To add the bot to a server, open %s", invite_link(bot.application_id))
        await bot.connect()


def _spare_collections() -> None:
    """A full garbage collection looks over every live scene while play waits, and finds next to nothing."""
    gc.freeze()  # What is loaded by now lasts.
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, 100)
