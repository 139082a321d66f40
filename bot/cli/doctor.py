"""`hue-and-cry doctor`: finds what would stop the bot from working. It changes no data."""

import os
import platform
import shutil
import sqlite3
from collections.abc import Callable
from pathlib import Path

import discord

from bot.cli.account import fetch_application
from bot.cli.trial_card import try_card
from bot.discord_io.permissions import NEEDED, invite_link
from bot.render.text import listing
from bot.settings import HostError, Settings
from bot.storage.integrity import require_sound

MEGABYTE = 10**6
LEAST_FREE_MEGABYTES = 50


def doctor(settings: Settings, channel: int | None = None) -> bool:
    """Print the outcome of each check, and tell whether all passed."""
    print(
        f"Python {platform.python_version()}, discord.py {discord.__version__}, "
        f"SQLite {sqlite3.sqlite_version}"
    )
    outcomes = [
        _report("Database", lambda: _check_database(settings.database)),
        _report("Disk", lambda: _check_disk(settings.database)),
        _report("Discord", lambda: _check_discord(settings)),
    ]
    if channel:
        outcomes.append(_report("Channel", lambda: try_card(settings, channel)))
    return all(outcomes)


def _report(subject: str, check: Callable[[], str]) -> bool:
    try:
        print(f"ok       {subject}: {check()}")
    except (HostError, OSError) as problem:
        print(f"PROBLEM  {subject}: {problem}")
        return False
    return True


def _check_database(database: Path) -> str:
    if not database.exists():
        return f"{database} will be made at the first run."
    require_sound(database)
    return f"{database} is sound, {database.stat().st_size / MEGABYTE:.1f} MB."


def _check_disk(database: Path) -> str:
    folder = next(parent for parent in database.parents if parent.exists())
    for path in folder, database:
        if path.exists() and not os.access(path, os.W_OK):
            raise HostError(f"{path} cannot be written to. Change its owner, or HUE_AND_CRY_DB.")
    free = shutil.disk_usage(folder).free // MEGABYTE
    if free < LEAST_FREE_MEGABYTES:
        raise HostError(f"Only {free} MB is free in {folder}. Make room: a full disk stops all play.")
    return f"{free:,} MB free."


def _check_discord(settings: Settings) -> str:
    application = fetch_application(settings)
    if application.interactions_endpoint_url:
        raise HostError(
            f"{application.name} has an Interactions Endpoint URL, so its commands go there and not here. "
            "Clear it on the application's General Information page."
        )
    _check_install(application)
    return f"the token belongs to {application.name}. Invite it with {invite_link(application.id)}"


def _check_install(application: discord.AppInfo) -> None:
    """Discord's own Add App button follows these settings, and by default adds the commands alone."""
    if application.bot_require_code_grant:
        raise HostError("No link can add the bot. Turn off Requires OAuth2 Code Grant on its Bot page.")
    for_servers = application.guild_integration_config
    if application.user_integration_config and not for_servers:
        raise HostError("No server can add the bot. Tick Guild Install on its Installation page.")
    install = (for_servers and for_servers.oauth2_install_params) or application.install_params
    if application.custom_install_url or not install:
        return
    if "bot" not in install.scopes or not (
        install.permissions.administrator or install.permissions >= NEEDED
    ):
        needed = listing(flag.replace("_", " ").title() for flag, held in NEEDED if held)
        raise HostError(
            f"Discord's Add App button would add {application.name} unable to post. "
            "On its Installation page, "
            f"give Guild Install the bot scope and {needed.replace('Read Messages', 'View Channels')}, "
            f"or set the Install Link to None. This link works as it is: {invite_link(application.id)}"
        )
