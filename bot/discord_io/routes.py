"""Finding the handler of a pressed button, a picked option or a submitted form."""

from collections.abc import Awaitable, Callable
from inspect import signature
from typing import Concatenate, ParamSpec, TypeAlias

from msgspec import Struct, convert

from bot.discord_io.reply import Interaction
from bot.render.components import SEPARATOR
from rules.core.errors import RuleError

P = ParamSpec("P")
_Handler: TypeAlias = Callable[Concatenate[Interaction, P], Awaitable[None]]

_HANDLERS: dict[str, tuple[_Handler[...], range]] = {}
"""Each verb's handler, and how many parts its id may have."""


class _Box(Struct):
    custom_id: str = ""
    value: str | None = None


class _Label(Struct):
    component: _Box


class _Data(Struct):
    custom_id: str
    values: list[str] = []
    components: list[_Label] = []


def route(verb: str) -> Callable[[_Handler[P]], _Handler[P]]:
    """Make a function the handler of every component whose id is `address(verb, ...)`."""

    def register(handler: _Handler[P]) -> _Handler[P]:
        _, *parts = signature(handler).parameters.values()
        needed = sum(part.default is part.empty for part in parts)
        _HANDLERS[verb] = handler, range(needed, len(parts) + 1)
        return handler

    return register


async def dispatch(interaction: Interaction) -> None:
    """Call a component's handler with the parts of its id, and of the option picked."""
    data = convert(interaction.data, _Data)
    verb, *parts = SEPARATOR.join((data.custom_id, *data.values)).split(SEPARATOR)
    handler, counts = _HANDLERS.get(verb, (None, ()))
    if handler is None or len(parts) not in counts:
        raise RuleError("That button is out of date. Run its command again, or /scene show for a new card.")
    await handler(interaction, *parts)


def answers(interaction: Interaction) -> dict[str, str]:
    """What was typed into each box of a form, leaving out the empty ones."""
    boxes = (label.component for label in convert(interaction.data, _Data).components)
    return {box.custom_id: box.value.strip() for box in boxes if box.value and box.value.strip()}
