"""A trial run, to find out whether a scene from a file holds together before any channel depends on it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from types import FrameType
from typing import TYPE_CHECKING

from bot.importers.scenes.packing import FIRST_STEP, packed, unpacked
from bot.render.cards.card import card_embed, card_rows
from bot.render.cards.screens import gm_screen
from rules.core.errors import RuleError
from rules.core.gm_actions import NextRound
from rules.core.player_actions import Join
from rules.core.scene import Scene
from rules.core.sheet import Sheet
from rules.engine import apply
from rules.storage.codec import SCENES
from rules.view import view, viewer_for

if TYPE_CHECKING:
    from _typeshed import TraceFunction

_GM, _PLAYER = 1, 2
_ROUNDS = 3
_LINES_EACH = 800_000
"""For each character, and a few spare. The busiest real scenes run about half as many."""
_SPARE = 6


def rehearse(scene: Scene) -> None:
    """Start the scene, join it and close some rounds, drawing each card. Refuse it if any of that fails."""
    try:
        with _within(_LINES_EACH * (len(scene.cast) + _SPARE)):
            _play(scene)
    except RuleError:
        raise
    except Exception as fault:  # A file can break any assumption of any layer.
        raise RuleError("its parts do not fit together") from fault


def _play(scene: Scene) -> None:
    scene = apply(unpacked(packed(scene), b"rehearsal", _GM), FIRST_STEP, _GM).scene
    for action, by in ((Join(Sheet("Stand-in")), _PLAYER), *[(NextRound(), _GM)] * _ROUNDS):
        seen = view(scene)
        card_embed(seen)
        card_rows(seen, "")
        gm_screen(scene, view(scene, viewer_for(scene, _GM)), "", 0, 0)
        with suppress(RuleError):  # A full scene has no room to join, and a short one ends.
            scene = SCENES.decode(SCENES.encode(apply(scene, action, by).scene))


@contextmanager
def _within(lines: int) -> Iterator[None]:
    """Raise once this thread has run so many lines. Nothing else can stop a thread that loops for ever."""
    run = count()

    def trace(_frame: FrameType, _event: str, _value: object) -> "TraceFunction":
        if next(run) > lines:
            raise TimeoutError
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(before)
