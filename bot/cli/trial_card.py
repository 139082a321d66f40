"""`hue-and-cry doctor --channel`: proving the whole path of a card, with one that belongs to no scene."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

import discord

from bot.cli.account import PATIENCE_SECONDS, explaining_sign_in
from bot.discord_io.faults import lasting_cause
from bot.discord_io.reply import Post
from bot.render.cards.card import PICTURE_NAME, card_embed, card_rows
from bot.render.components import components
from bot.render.pictures import draw
from bot.settings import HostError, Settings
from rules import Join, Scene, Sheet, StartScoreChase, apply
from rules.view import view

_GM, _PLAYER = 1, 2
_NOTICE = "A test by whoever hosts me. It is gone in a moment."
_STALE = "doctor"  # No scene has this stamp, so a press changes nothing.
_PNG = b"\x89PNG"


def try_card(settings: Settings, channel: int) -> str:
    """Post a card with its picture, edit it, read it back and delete it. The bot does not go online."""
    with explaining_sign_in():
        asyncio.run(_try_card(settings.require_token(), channel))
    return f"a card and its picture were posted, edited, read back and deleted in {channel}."


async def _try_card(token: str, channel_id: int) -> None:
    opened = apply(Scene(b"doctor", (_GM,)), StartScoreChase(), _GM).scene
    first, second = _card(opened), _card(apply(opened, Join(Sheet("Doctor")), _PLAYER).scene)
    async with (
        asyncio.timeout(3 * PATIENCE_SECONDS),
        discord.Client(intents=discord.Intents(guilds=True)) as client,
    ):
        await client.login(token)
        channel = client.get_partial_messageable(channel_id)
        with _step("posted"):
            card = channel.get_partial_message(await first.send_to(channel))
        try:
            with _step("edited"):
                edited = await card.edit(embed=second.embed, view=second.view, attachments=second.files)
            with _step("read back"):
                await _compare(client, await _as_it_stands(edited), second)
        finally:
            with _step("deleted"):
                await card.delete()


def _card(scene: Scene) -> Post:
    seen = view(scene)
    picture = draw(seen)
    assert picture  # A chase always has one.
    return Post(
        embed=card_embed(seen, _NOTICE, pictured=True),
        view=components(card_rows(seen, _STALE)),
        files=[discord.File(BytesIO(picture.png), PICTURE_NAME, description=picture.alt)],
        silent=True,
    )


@contextmanager
def _step(done: str) -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as failure:
        cause = lasting_cause(failure) or "Discord had a passing fault, so try again"
        files = " The picture needs Attach Files too." if isinstance(failure, discord.Forbidden) else ""
        raise HostError(f"The card could not be {done}: {cause}.{files} Discord said: {failure}") from None


async def _as_it_stands(edited: discord.Message) -> discord.Message:
    """Fetching needs Read Message History, which play does not. The edit's own answer will do instead."""
    try:
        return await edited.fetch()
    except discord.Forbidden:
        return edited


async def _compare(client: discord.Client, message: discord.Message, sent: Post) -> None:
    if (
        not message.embeds
        or (message.embeds[0].description or "").split() != (sent.embed.description or "").split()
    ):
        raise HostError("The card came back without its words. Give the bot Embed Links there.")
    if not message.components:
        raise HostError("The card came back without its buttons.")
    # Discord leaves a file that an embed shows out of the message's attachments.
    picture = message.attachments[0].url if message.attachments else message.embeds[0].image.url
    if not picture or not (await client.http.get_from_cdn(picture)).startswith(_PNG):
        raise HostError("The card came back without its picture. Give the bot Attach Files there.")
