"""`hue-and-cry practice`: the bot in a browser, with no account."""

import logging
import tempfile
import threading
import webbrowser
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from bot.cli.process import run_until_stopped, start_logging
from bot.client import HueAndCry
from bot.extensions import EXTENSIONS
from bot.settings import HostError

INSTRUCTIONS = """\
The practice table is open at {url}
As the GM, type /chase start. Then pick a player under "Viewing as" and press Run.
Nothing here is kept. Press Ctrl+C to leave."""


def practice(port: int, *, open_browser: bool) -> None:
    """Keep a practice table open until it is told to stop."""
    if find_spec("simcord") is None:
        raise HostError(
            "The practice table is not installed. In the project's folder, run "
            '`python scripts/run.py practice`, or `pip install ".[practice]"`.'
        )
    import_module("bot.practice.table")  # before the log starts: simcord's self-check sets off a warning
    start_logging(logging.WARNING)
    with tempfile.TemporaryDirectory(prefix="hue-and-cry-") as folder:
        run_until_stopped(_serve(Path(folder, "practice.sqlite3"), port, open_browser))


async def _serve(database: Path, port: int, open_browser: bool) -> None:
    from bot.practice.party import hand_out_characters
    from bot.practice.table import open_table

    bot = HueAndCry(database, EXTENSIONS)
    async with open_table(bot, port) as table:
        await hand_out_characters(bot.database, table.guild, table.seats)
        print(INSTRUCTIONS.format(url=table.url))
        if open_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[table.url], daemon=True).start()
        await table.keep_time()
