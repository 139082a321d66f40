"""Secrets that a user has yet to read, which follow their next private reply."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import structs

from bot.discord_io.faults import DISCORD_FAULTS
from bot.render.cards.private import secret_lines
from bot.render.text import pages
from bot.storage.channel_state import ChannelState
from rules.view import visible

_LEAST_ROOM = 140


@contextmanager
def sending_secrets(state: ChannelState, user: int, room: int) -> Iterator[str]:
    """The user's unread secrets, which stay unread if Discord does not take them."""
    with unread_if_refused(state, user, state.record.told.get(user, 0)):
        yield _unread(state, user, room)


@contextmanager
def showing_secrets(state: ChannelState, user: int) -> Iterator[None]:
    """Around the sending of a screen that has the user's secrets on it."""
    with unread_if_refused(state, user, state.record.told.get(user, 0)):
        _mark_read(state, user)
        yield


@contextmanager
def unread_if_refused(state: ChannelState, user: int, read: int) -> Iterator[None]:
    """If Discord fails inside the block, the user has had no more than `read` secrets."""
    try:
        yield
    except DISCORD_FAULTS:
        told = state.record.told
        state.record = structs.replace(state.record, told=told | {user: min(read, told.get(user, 0))})
        raise


def _unread(state: ChannelState, user: int, room: int) -> str:
    """The newest of the secrets that the user has not been sent, to follow a private reply."""
    scene = state.scene
    if not scene or (unread := scene.journal.secret_count - state.record.told.get(user, 0)) <= 0:
        return ""
    seen = state.seen_by(user)
    lines = secret_lines(visible(scene.journal.secrets[-unread:], seen.viewer), seen)
    if not lines or room < _LEAST_ROOM:
        return ""
    _mark_read(state, user)
    return "\n" + "\n".join(reversed(pages(reversed(lines), room - 1)[0]))


def _mark_read(state: ChannelState, user: int) -> None:
    """Note that the user has had their secrets. Until the next action stores it, they may get one twice."""
    count = state.scene.journal.secret_count if state.scene else 0
    state.record = structs.replace(state.record, told={**state.record.told, user: count})
