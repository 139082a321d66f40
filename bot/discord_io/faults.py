"""Telling a call to Discord that may work later from one that never will."""

from http import HTTPStatus

import aiohttp
import discord

# discord.py passes on a cut connection or a timeout as it came, and does not try again.
CUT_OFF = (aiohttp.ClientError, OSError)
DISCORD_FAULTS = (discord.HTTPException, *CUT_OFF)

UNKNOWN_MEMBER, ALREADY_ANSWERED, NO_PERMISSION = 10007, 40060, 50013
UPLOADS_LIMITED = 400001  # Discord has stopped all uploads to the server for a time.
# The thread is archived, or the message is old and has had too many edits. A new message still gets through.
UNEDITABLE = (50083, 30046)

_CHANNEL_WRITE_LIMIT = 20028
_CAUSES = {
    10003: "the channel is gone",
    50001: "I cannot see the channel. Give me View Channel there, or mention me if it is a private thread",
    NO_PERMISSION: "I may not post. Give me Send Messages (or Send Messages in Threads) and Embed Links",
    50083: "the thread is archived and locked. Unlock it",
    160005: "the thread is locked. Unlock it",
    200000: "AutoMod blocked my message. Exempt my role, or change the name that it objects to",
}


def may_be_for_files(failure: Exception) -> bool:
    """Whether the same message might be taken without its files."""
    return isinstance(failure, discord.HTTPException) and failure.code in (NO_PERMISSION, UPLOADS_LIMITED)


def lasting_cause(failure: Exception) -> str | None:
    """Why trying again is useless, or None if it is not. Discord bans a bot that keeps on being refused."""
    if not isinstance(failure, discord.HTTPException) or failure.code == _CHANNEL_WRITE_LIMIT:
        return None
    # A token that has been reset is the host's to mend, and says nothing about this channel.
    passing = (HTTPStatus.UNAUTHORIZED, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
    if failure.status in passing or failure.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return None
    return _CAUSES.get(failure.code, f"Discord refused my message (error {failure.code or failure.status})")
