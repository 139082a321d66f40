"""Finding the handler of a pressed button, a picked option or a submitted form."""

from collections.abc import Awaitable, Callable, Iterator
from inspect import getmembers, signature
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar

from msgspec import Struct, convert

from bot.discord_io.reply import Interaction
from bot.render.components import SEPARATOR
from rules.core.errors import RuleError

C = TypeVar("C")
P = ParamSpec("P")
_Method: TypeAlias = Callable[Concatenate[C, Interaction, P], Awaitable[None]]
_Handler: TypeAlias = Callable[..., Awaitable[None]]

_VERB = "__route_verb__"


class _Box(Struct):
    custom_id: str = ""
    value: str | None = None


class _Label(Struct):
    component: _Box


class _Data(Struct):
    custom_id: str
    values: list[str] = []
    components: list[_Label] = []


def route(verb: str) -> Callable[[_Method[C, P]], _Method[C, P]]:
    """Mark a cog's method as the handler of every component whose id is `address(verb, ...)`."""

    def mark(method: _Method[C, P]) -> _Method[C, P]:
        setattr(method, _VERB, verb)
        return method

    return mark


def _marked(cog: object) -> Iterator[tuple[str, _Handler]]:
    for name, method in getmembers(type(cog), lambda member: hasattr(member, _VERB)):
        yield getattr(method, _VERB), getattr(cog, name)


class Routes:
    """One bot's handlers, each under its verb, with how many parts its id may have."""

    def __init__(self) -> None:
        self._handlers: dict[str, tuple[_Handler, range]] = {}

    def add(self, cog: object) -> None:
        """Take on a cog's marked methods, or none of them if any verb has a handler already."""
        handlers = dict(self._handlers)
        for verb, handler in _marked(cog):
            if verb in handlers:
                raise ValueError(f"The route {verb!r} has two handlers.")
            _, *parts = signature(handler).parameters.values()
            needed = sum(part.default is part.empty for part in parts)
            handlers[verb] = handler, range(needed, len(parts) + 1)
        self._handlers = handlers

    def remove(self, cog: object) -> None:
        """Let go of a cog's marked methods."""
        for verb, _ in _marked(cog):
            del self._handlers[verb]

    async def dispatch(self, interaction: Interaction) -> None:
        """Call a component's handler with the parts of its id, and of the option picked."""
        data = convert(interaction.data, _Data)
        verb, *parts = SEPARATOR.join((data.custom_id, *data.values)).split(SEPARATOR)
        handler, counts = self._handlers.get(verb, (None, ()))
        if handler is None or len(parts) not in counts:
            raise RuleError(
                "That button is out of date. Run its command again, or /scene show for a new card."
            )
        await handler(interaction, *parts)


def answers(interaction: Interaction) -> dict[str, str]:
    """What was typed into each box of a form, leaving out the empty ones."""
    boxes = (label.component for label in convert(interaction.data, _Data).components)
    return {box.custom_id: box.value.strip() for box in boxes if box.value and box.value.strip()}
