"""Accounts of what happened, for one reader: results, logs and secrets."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from bot.render.text import pages
from bot.render.words.core import explained
from bot.render.words.narration import quoted
from bot.render.words.telling import name, tell
from rules.core.events import Event, Rolled, RoundClosing, Said
from rules.view import EVERYONE, View, visible

SECRET = "🤫"
_ACCOUNT_LIMIT = 1400


def told(events: Iterable[Event], seen: View, *, reasons: bool = False, whole: bool = False) -> Iterator[str]:
    """Events as lines, one for each run of them that happened to one character. `whole` cuts no paragraph."""

    def words(event: Event) -> str:
        if isinstance(event, Said):
            return quoted(event, whole=whole)
        return explained(event, seen) if reasons and isinstance(event, Rolled) else tell(event, seen)

    spoken = ((event.who, text) for event in events if (text := words(event)))
    for who, run in groupby(spoken, key=lambda pair: pair[0]):
        texts = [text for _, text in run]
        if who is None:
            yield from texts
        else:
            yield f"**{name(seen, who)}**: {' · '.join(texts)}"


def account_of(events: list[Event], seen: View) -> str:
    """What all may know of an action, up to any close of the round, which the card tells."""
    closing = next((at for at, event in enumerate(events) if isinstance(event, RoundClosing)), None)
    public = visible(events[:closing], EVERYONE)
    lines = pages(told(public, seen), _ACCOUNT_LIMIT)[0]
    if closing is not None:
        lines.append("The scene is over." if seen.over else f"On to round {seen.round}.")
    return "\n".join(lines)


def secret_lines(secrets: Iterable[Event], seen: View) -> list[str]:
    """Secrets, marked as such."""
    return [f"{SECRET} {line}" for line in told(secrets, seen)]
