"""Signing in to Discord, and the link that invites the bot."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.discord_io.permissions import invite_link
from bot.settings import HOW_TO_GET_A_TOKEN, HostError, Settings

PATIENCE_SECONDS = 20


@contextmanager
def explaining_sign_in() -> Iterator[None]:
    """Turn a refused token, or no answer from Discord, into words."""
    try:
        yield
    except discord.LoginFailure:
        raise HostError(
            "Discord refused DISCORD_TOKEN. It may have been reset, or be the client secret or "
            f"public key instead.\n{HOW_TO_GET_A_TOKEN}"
        ) from None
    except (aiohttp.ClientError, TimeoutError, discord.DiscordServerError, discord.GatewayNotFound) as error:
        raise ConnectionError(
            f"Discord cannot be reached ({type(error).__name__}). "
            "Check this machine's connection and https://discordstatus.com, then try again."
        ) from None


def fetch_application(settings: Settings) -> discord.AppInfo:
    """Ask Discord whose token this is, without going online as the bot."""

    async def ask(token: str) -> discord.AppInfo:
        async with (
            asyncio.timeout(PATIENCE_SECONDS),
            discord.Client(intents=discord.Intents(guilds=True)) as client,
        ):
            await client.login(token)
            return client.application or await client.application_info()

    with explaining_sign_in():
        return asyncio.run(ask(settings.require_token()))


def invite(settings: Settings) -> str:
    """Return the invitation for the bot whose token is set."""
    return invite_link(fetch_application(settings).id)
