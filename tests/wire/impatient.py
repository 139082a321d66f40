"""A prelude that cuts the wait on a dead connection to what a test can sit through."""

from bot.discord_io import time_limit

time_limit.LONGEST_REQUEST = 2
