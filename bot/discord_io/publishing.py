"""Keeping a channel's card up to date: one writer sends the newest, and tries again if that fails."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple

import discord
from discord.utils import MISSING
from msgspec import structs

from bot.discord_io.base_client import BaseClient
from bot.discord_io.faults import DISCORD_FAULTS, UPLOADS_LIMITED, lasting_cause, may_be_for_files
from bot.discord_io.posting import MOST_PINGS, edit, is_quiet, ping_the_rest, send, to_ping
from bot.discord_io.reply import Post, Reply
from bot.render.cards.card import PICTURE_NAME, card_embed, card_rows, has_room_for_picture
from bot.render.cards.draft_scene import draft_scene_screen
from bot.render.components import Screen, button_rows
from bot.render.pictures import draw
from bot.render.text import mention
from bot.scene_settings import PICTURES
from bot.storage.channel_state import ChannelState, Closed
from bot.storage.channels import Card, Record, owed_a_card
from bot.storage.database import StorageError
from bot.timing.clock import HOUR, now
from bot.workers.pool import NotDoneError
from rules.core.play import TIMER
from rules.core.rounds import NEXT_ROUND
from rules.core.scene import Scene
from rules.view import View, view

log = logging.getLogger(__name__)

RETRY_WAITS = (2, 10, 60, 300, 1800)
UPLOAD_PAUSE = HOUR  # Each refusal counts towards a ban.
_THEN = "Then /scene show posts the card."


class _Edition(NamedTuple):
    """What one writing of the card shows. Play moves on while Discord is called."""

    scene: Scene
    record: Record
    seen: View
    buttons: discord.ui.View
    redraw: bool
    closed: Closed | None


async def publish(
    bot: BaseClient, state: ChannelState, reply: Reply | None = None, by: int | None = TIMER, attempt: int = 0
) -> str | None:
    """Send the newest card. A new one pings all who must act but `by`, or nobody if that is None.

    A press that arrives during another's edit is acknowledged, and shares the next one.
    If Discord refuses the card for good, the user is told the cause, which is also returned. Any other
    failure is tried again later.
    """
    if state.record.private:
        await show_draft_scene(state, reply)
        return None
    refusal = None
    if reply and reply.card and state.writer.locked():
        await reply.acknowledge()
    try:
        async with state.writer:
            if state.behind and state.scene:
                await _write_as_allowed(bot, state, reply, by)
    except (*DISCORD_FAULTS, StorageError) as error:
        log.warning("The card in channel %s is behind: %r", state.channel, error)
        refusal = lasting_cause(error)
        if attempt < len(RETRY_WAITS) and not refusal:
            bot.later(RETRY_WAITS[attempt], lambda: publish(bot, state, None, by, attempt + 1))
    if reply and refusal:
        with suppress(*DISCORD_FAULTS):
            await reply.private(
                f"That is done, but the card cannot show it: {refusal}. {_THEN}", replace=False
            )
    if reply:
        await reply.conclude()
    return refusal


async def post_owed_cards(bot: BaseClient) -> None:
    """Post the cards that the last run stopped short of. Those channels may have no button left to press."""
    for channel in await owed_a_card(bot.database):
        await publish(bot, await bot.channels.get(channel))


async def warm_up_painter(bot: BaseClient) -> None:
    """Start the process that draws, so that the first card need not wait for it."""
    await bot.painters.run(0, draw, view(Scene(b"", (TIMER,))))


async def show_draft_scene(state: ChannelState, reply: Reply | None, answer: Screen | str = "") -> None:
    """A scene that is being prepared has no card, only answers to its GM."""
    if reply:
        seen = view(state.scene) if state.scene else None
        with suppress(*DISCORD_FAULTS):
            await reply.private(
                draft_scene_screen(seen, state.stamp, -state.channel, answer)
                if isinstance(answer, str)
                else answer
            )
        await reply.conclude()


async def _write_as_allowed(
    bot: BaseClient, state: ChannelState, reply: Reply | None, by: int | None
) -> None:
    """Only an interaction says whether files are allowed, so the timer may have to learn it by a refusal."""
    try:
        await _write(bot, state, reply, by)
    except discord.HTTPException as refusal:
        if not (may_be_for_files(refusal) and state.can_attach and PICTURES.of(state.require_scene())):
            raise
        state.can_attach = False
        if refusal.code == UPLOADS_LIMITED:
            state.no_uploads_until = now() + UPLOAD_PAUSE
        await _write(bot, state, reply, by)


async def _write(bot: BaseClient, state: ChannelState, reply: Reply | None, by: int | None) -> None:
    scene = state.require_scene()
    seen = state.fresh or view(scene)
    buttons = button_rows(*map(tuple, card_rows(seen, state.stamp)))
    edition = _Edition(scene, state.record, seen, buttons, state.redraw, state.closed)
    state.behind, state.redraw, state.closed, state.fresh = False, False, None, None
    try:
        if not await _update(bot, state, reply, edition):
            await _replace(bot, state, reply, edition, edition.closed.by if edition.closed else by)
    except Exception:
        state.behind = True
        state.redraw |= edition.redraw
        state.closed = state.closed or edition.closed
        raise


async def _update(bot: BaseClient, state: ChannelState, reply: Reply | None, edition: _Edition) -> bool:
    """Edit the card in place. Returns False if there is none of this round that can be edited."""
    card = edition.record.card
    if card is None or edition.record.lacks_card(edition.scene):
        return False
    files = await _picture(bot, state, edition) if edition.redraw else MISSING
    pictured = card.pictured if files is MISSING else bool(files)
    embed = card_embed(edition.seen, edition.record.notice, pictured=pictured)
    edited = await edit(bot, state, reply, card.message, Post(embed=embed, view=edition.buttons, files=files))
    if edited and pictured != card.pictured:
        await _note_card(state, card, structs.replace(card, pictured=pictured))
    return edited


async def _replace(
    bot: BaseClient, state: ChannelState, reply: Reply | None, edition: _Edition, by: int | None
) -> None:
    """Post a new card. A press on the old one is answered by retiring that, which costs no further call."""
    scene, record, seen, buttons, _, closed = edition
    old = record.card
    pressed = bool(old and reply and reply.card == old.message and record.lacks_card(scene))
    if old and pressed:
        await _retire(bot, state, reply, old, closed)
    files = await _picture(bot, state, edition)
    awaited = [decision for decision in seen.awaited if decision != NEXT_ROUND]
    pings = [] if by is None else to_ping(state, seen.deciders(awaited), by)
    embed = card_embed(seen, record.notice, pictured=bool(files))
    post = Post(
        " ".join(map(mention, pings[:MOST_PINGS])), embed, buttons, files or MISSING, pings, is_quiet(scene)
    )
    message = await send(bot, state, reply, post, identity=(record.epoch, record.serial, old))
    await _note_card(state, old, Card(message, seen.round, pictured=bool(files)))
    with suppress(*DISCORD_FAULTS):  # The reminder reaches them, if this does not.
        await ping_the_rest(bot, state, post, identity=message)
    if old and not pressed:  # Only now, as the post has woken a thread that was archived.
        await _retire(bot, state, None, old, closed)


async def _picture(bot: BaseClient, state: ChannelState, edition: _Edition) -> Sequence[discord.File]:
    if not (PICTURES.of(edition.scene) and state.can_attach and has_room_for_picture(edition.seen)):
        return []
    try:
        picture = await bot.painters.run(state.record.guild, draw, edition.seen)
    except NotDoneError:
        return []
    except Exception:  # The game can go on without a picture, but not without a card.
        log.exception("The picture for channel %s failed", state.channel)
        return []
    return [discord.File(BytesIO(picture.png), PICTURE_NAME, description=picture.alt)] if picture else []


async def _retire(
    bot: BaseClient, state: ChannelState, reply: Reply | None, card: Card, closed: Closed | None
) -> None:
    """Leave an old card as the record of its round, without buttons."""
    embed = MISSING
    if closed and closed.scene.round == card.round and not card.superseded:
        embed = card_embed(view(closed.scene), pictured=card.pictured, closed=True)
    with suppress(*DISCORD_FAULTS):
        await edit(bot, state, reply, card.message, Post(embed=embed, view=button_rows()))


async def _note_card(state: ChannelState, old: Card | None, new: Card) -> None:
    async with state.lock:
        current = state.record.card
        superseded = bool(current and current.superseded and current != old)
        card = structs.replace(new, superseded=superseded)
        # The card is out there, even if this cannot be stored.
        state.record = structs.replace(state.record, card=card)
        await state.save(state.record)
