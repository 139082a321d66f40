"""The time now, and lengths of time in seconds."""

import discord

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60


def now() -> float:
    """Unix time, from the one clock that the practice table and the tests can move."""
    return discord.utils.utcnow().timestamp()
