"""Telling Discord what has been committed: the user's reply, and the channel's card."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from hashlib import blake2s
from io import BytesIO
from secrets import token_hex

import discord
from discord.utils import MISSING
from msgspec import DecodeError, structs

from bot.change import Change
from bot.display.bench import bench_screen
from bot.display.card import PICTURE_NAME, card_embed, card_rows, waiting_words
from bot.display.private import account_of
from bot.easel import draw_aside
from bot.faults import UNEDITABLE, lasting_cause
from bot.options import PICTURES, PINGS, POST_RESULTS
from bot.pictures import draw
from bot.quiet import after_quiet
from bot.recapping import recap
from bot.reply import DISCORD_FAULTS, MESSAGE_LIMIT, Post, Reply
from bot.storage.channels import Card
from bot.storage.database import StorageError
from bot.table import Table
from bot.timing import now
from bot.ui.components import Screen, button_rows
from bot.ui.text import clip, mention
from rules.events import SceneEnded
from rules.rounds import NEXT_ROUND, awaited
from rules.scene import Scene
from rules.view import View, view

log = logging.getLogger(__name__)

MOST_PINGS = 50
RETRY_WAITS = (2, 10, 60, 300, 1800)


async def show_change(change: Change, reply: Reply | None) -> str | None:
    """Answer the user, then bring the card up to date. The change stands whatever Discord does.

    Returns what `publish` does.
    """
    table, card = change.table, change.record.card
    if table.record.private:
        await _show_bench(table, reply, change.answer or account_of(change.events, change.view))
        return None
    if reply and not reply.card:
        with suppress(*DISCORD_FAULTS):
            await _answer(change, reply, is_card=card is None or card.superseded)
    refusal = await publish(table, reply, change.by)
    with suppress(*DISCORD_FAULTS):
        if reply and reply.card and POST_RESULTS.of(change.scene) and (result := _result(change)):
            await reply.public(Post(result))
        await _call_next(change, reply)
    if table.scene and table.scene.over and any(isinstance(event, SceneEnded) for event in change.events):
        with suppress(*DISCORD_FAULTS, StorageError, DecodeError):  # /scene recap can be asked for instead.
            await send(table, reply, await recap(table))
    return refusal


async def _show_bench(table: Table, reply: Reply | None, answer: Screen | str = "") -> None:
    """A scene that is being prepared has no card, only answers to its GM."""
    if reply:
        seen = view(table.scene) if table.scene else None
        await reply.private(bench_screen(seen, table.stamp, answer) if isinstance(answer, str) else answer)


def _result(change: Change) -> str:
    return clip(change.record.notice or account_of(change.events, change.view), MESSAGE_LIMIT)


async def _answer(change: Change, reply: Reply, *, is_card: bool) -> None:
    """A command's answer is the card where it opens one, and otherwise says what happened."""
    if is_card and not (change.answer or reply.from_private):
        return
    loud = change.announce or (POST_RESULTS.of(change.scene) and not change.answer)
    result = _result(change) if loud else ""
    if reply.from_private or not result:
        account = account_of(change.events, change.view)
        await reply.private(change.answer or account or change.record.notice or "Done.")
    if result:
        await reply.public(Post(result))


async def _call_next(change: Change, reply: Reply | None) -> None:
    """Ping whoever an action in mid-round has left a decision to. An edit to the card would ping nobody."""
    before, after = change.before, change.view
    urgent = [decision for decision in after.awaited if decision.urgent]
    if not (urgent and before and before.round == after.round and PINGS.of(change.scene)):
        return
    known = awaited(before)
    for decision in urgent:
        users = _to_ping(change.table, after.deciders([decision]), change.by)
        if decision not in known and users and change.record.opening == change.table.record.opening:
            text = f"{' '.join(map(mention, users))}: {waiting_words(after, decision)}"
            await send(change.table, reply, Post(text, pings=users, silent=_is_quiet(change.scene)))
            return


def _to_ping(table: Table, users: list[int], by: int) -> list[int]:
    return [user for user in table.record.clock.attendance.answering(users) if user != by][:MOST_PINGS]


def _is_quiet(scene: Scene) -> bool:
    """In quiet hours a ping leaves its mark for the morning, and makes no sound."""
    return after_quiet(scene, moment := now()) > moment


async def publish(
    table: Table, reply: Reply | None = None, by: int | None = 0, attempt: int = 0
) -> str | None:
    """Send the newest card. A new one pings all who must act but `by`, or nobody if that is None.

    A press that arrives during another's edit is acknowledged, and shares the next one.
    Returns the cause if Discord has refused the card for good. Any other failure is tried again later.
    """
    if table.record.private:
        await _show_bench(table, reply)
        return None
    refusal = None
    if reply and reply.card and table.writer.locked():
        await reply.acknowledge()
    async with table.writer:
        if table.behind and table.scene:
            table.behind = False
            try:
                await _write(table, reply, by)
            except (*DISCORD_FAULTS, StorageError) as error:
                table.behind = True
                log.warning("The card in channel %s is behind: %s", table.channel, error)
                refusal = lasting_cause(error)
                if attempt < len(RETRY_WAITS) and not refusal:
                    table.bot.later(RETRY_WAITS[attempt], lambda: publish(table, None, by, attempt + 1))
    if reply:
        await reply.conclude()
    return refusal


async def _write(table: Table, reply: Reply | None, by: int | None) -> None:
    scene, record, stamp = table.require_scene(), table.record, table.stamp
    seen, table.fresh = table.fresh or view(scene), None
    rows, card = button_rows(*map(tuple, card_rows(seen, stamp))), record.card
    pictures = PICTURES.of(scene) and table.can_attach
    if card and card.round == seen.round and not card.superseded:
        files = await _picture(table, seen, wanted=pictures) if table.redraw else MISSING
        pictured = card.pictured if files is MISSING else bool(files)
        embed = card_embed(seen, record.notice, pictured=pictured)
        if await _edit(table, reply, card.message, Post(embed=embed, view=rows, files=files)):
            if pictured != card.pictured:
                await _note_card(table, card, structs.replace(card, pictured=pictured))
            return
        card = None
    if card and reply and reply.card == card.message:
        await _retire(table, reply, card)
        card = None
    files = await _picture(table, seen, wanted=pictures)
    awaited_now = [decision for decision in seen.awaited if decision != NEXT_ROUND]
    pings = _to_ping(table, seen.deciders(awaited_now), by) if PINGS.of(scene) and by is not None else []
    embed = card_embed(seen, record.notice, pictured=bool(files))
    post = Post(" ".join(map(mention, pings)), embed, rows, files or MISSING, pings, _is_quiet(scene))
    message = await send(table, reply, post, identity=(record.epoch, record.serial, record.card))
    await _note_card(table, record.card, Card(message, seen.round, pictured=bool(files)))
    if card:
        await _retire(table, None, card)


async def _picture(table: Table, seen: View, *, wanted: bool) -> Sequence[discord.File]:
    table.redraw = False
    picture = await draw_aside(draw, seen) if wanted else None
    return [discord.File(BytesIO(picture.png), PICTURE_NAME, description=picture.alt)] if picture else []


async def _retire(table: Table, reply: Reply | None, card: Card) -> None:
    """Leave an old card as the record of its round, without buttons."""
    closed, table.closed = table.closed, None
    embed = MISSING
    if closed and closed.round == card.round and not card.superseded:
        embed = card_embed(view(closed), pictured=card.pictured, closed=True)
    with suppress(*DISCORD_FAULTS):
        await _edit(table, reply, card.message, Post(embed=embed, view=button_rows()))


async def _note_card(table: Table, old: Card | None, new: Card) -> None:
    async with table.lock:
        current = table.record.card
        superseded = bool(current and current.superseded and current != old)
        card = structs.replace(new, superseded=superseded)
        # The card is out there, even if this cannot be stored.
        table.record = structs.replace(table.record, card=card)
        await table.save(table.record)


async def _edit(table: Table, reply: Reply | None, message: int, post: Post) -> bool:
    """Edit a card, through the interaction where it was pressed. Returns False if a new one is needed."""
    if reply and reply.card == message:
        with suppress(*DISCORD_FAULTS):
            await reply.edit_card(post)
            return True
    target = table.bot.get_partial_messageable(table.channel).get_partial_message(message)
    try:
        await target.edit(embed=post.embed, view=post.view, attachments=_rewound(post.files))
    except discord.HTTPException as error:
        # An interaction can still post where the bot itself has been shut out.
        shut_out = reply and isinstance(error, discord.Forbidden)
        if shut_out or isinstance(error, discord.NotFound) or error.code in UNEDITABLE:
            return False
        raise
    return True


async def send(table: Table, reply: Reply | None, post: Post, identity: object = None) -> int:
    """Post in the channel, and return the id. An interaction's route is outside Discord's global limit.

    Discord drops a message whose `identity` it has seen in the last few minutes, which makes a retry safe.
    """
    if reply:
        with suppress(*DISCORD_FAULTS):
            return await reply.public(post)
    message = await table.bot.get_partial_messageable(table.channel).send(
        post.content or None,
        embeds=[post.embed] if post.embed else [],
        view=post.view,
        files=_rewound(post.files) or [],
        allowed_mentions=post.mentions,
        nonce=blake2s(repr((table.channel, identity or token_hex())).encode(), digest_size=12).hexdigest(),
        silent=post.silent,
    )
    return message.id


def _rewound(files: Sequence[discord.File]) -> Sequence[discord.File]:
    for file in files or ():
        file.reset()
    return files
