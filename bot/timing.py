"""When a channel's next reminder or timed close is due."""

import discord
from msgspec import Struct, structs

from bot.options import CLOSE, REMIND
from rules.errors import MAX_ROUNDS
from rules.rounds import ACT, NEXT_ROUND
from rules.scene import Scene
from rules.view import View

# The first reminder comes after `remind`, and the second after twice as long again.
_REMINDER_WAITS = (1, 2)


def now() -> float:
    """Unix time, from the one clock that the practice table and the tests can move."""
    return discord.utils.utcnow().timestamp()


class Clock(Struct, frozen=True, omit_defaults=True):
    """How long a table has waited.

    Attributes:
        turn: The round and the turn that the close timer, started at `opened`, is for.
        waiting: The decisions that `reminders` have been sent about; the wait for the next began at `since`.
    """

    turn: tuple[int, int | None] = (0, None)
    opened: float = 0
    waiting: tuple[str, ...] = ()
    since: float = 0
    reminders: int = 0


def wound(clock: Clock, scene: Scene, view: View, moment: float, by: int = 0) -> Clock:
    """The clock after an action. It starts again when something new is awaited."""
    if not view.awaited or (view.awaited == (NEXT_ROUND,) and not _has_rounds(scene)):
        return Clock()
    waiting = tuple({ACT if d.what == ACT else f"{d.who} {d.what}": None for d in view.awaited})
    if clock.turn != (view.round, view.turn):
        return Clock((view.round, view.turn), moment, waiting, moment)
    if set(waiting) - set(clock.waiting):
        return Clock(clock.turn, clock.opened, waiting, moment)
    return structs.replace(clock, waiting=waiting)


def _has_rounds(scene: Scene) -> bool:
    """Whether anyone has a move to make. A calm crowd or a guard roster needs no hurrying."""
    return any(layer.expects(scene, c) for layer in scene.active for c in scene.cast.values())


def reminder_due(clock: Clock, scene: Scene) -> float | None:
    """When the next reminder is."""
    if not (clock.waiting and REMIND.of(scene)) or clock.reminders >= len(_REMINDER_WAITS):
        return None
    return clock.since + REMIND.of(scene) * _REMINDER_WAITS[clock.reminders]


def close_due(clock: Clock, scene: Scene) -> float | None:
    """When the round closes by itself."""
    if not (clock.waiting and CLOSE.of(scene)) or scene.round >= MAX_ROUNDS:
        return None
    return clock.opened + CLOSE.of(scene)


def due(clock: Clock, scene: Scene | None) -> float | None:
    """When the timer next has something to do."""
    moments = (reminder_due(clock, scene), close_due(clock, scene)) if scene else ()
    return min(filter(None, moments), default=None)
