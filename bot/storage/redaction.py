"""Taking one user's id, names and words out of one scene's stored values.

This works on plain data, so it reaches every layer and every format, and values that no longer decode.
Only fields that hold typed text are changed: a character may share its name with a skill or an action.
"""

import re
from collections.abc import Iterator
from itertools import count

from rules.core.cast import one_line
from rules.core.errors import MAX_NAME
from rules.core.names import folded, matching
from rules.storage.data import Data

ERASED_NAME, ERASED_WORDS = "Erased", "(erased)"

_PROSE = frozenset({"say", "words", "text"})
_TYPED_NAMES = frozenset({"who", "target", "targets", "names", "passengers"})
_NAMING = frozenset({"name", "former", "cart", "beast", "waiting", *_PROSE, *_TYPED_NAMES})
_NOT_THE_PLAYERS = "roster"  # A guard's name is a key to other data.


def _maps(data: Data) -> Iterator[dict[Data, Data]]:
    if isinstance(data, dict):
        yield data
        data = data.values()
    elif not isinstance(data, list):
        return
    for part in data:
        if isinstance(part, dict | list):
            yield from _maps(part)


class Traces:
    """What a user has left in a scene, gathered from all of its steps.

    Attributes:
        names: Those of the user's characters and their sheets.
        others: Everyone else's names.
    """

    def __init__(self, user: int) -> None:
        self.user = user
        self.names: set[str] = set()
        self.others: set[str] = set()
        self.words: set[str] = set()

    def see(self, data: Data) -> None:
        """Take in any stored value."""
        for character in _maps(data):
            if "id" in character and isinstance(sheet := character.get("sheet"), dict):
                names = self.names if character.get("player") == self.user else self.others
                names.update(filter(None, (character.get("name"), sheet.get("name"))))

    def see_own_step(self, action: Data, events: Data) -> None:
        """Take in something that the user did. Its scene may have been pruned."""
        for part in _maps(action):
            said = [words for key in _PROSE if isinstance(words := part.get(key), str)]
            self.words.update(said, map(one_line, said))
            if sheet := part.get("sheet") if part.get("type") == "join" else part.get("joining"):
                self.names.add(sheet["name"])
                joined = (event["name"] for event in _maps(events) if event.get("type") == "joined")
                self.names.update(list(joined)[:1])
        self.words.update(event["words"] for event in _maps(events) if event.get("type") == "said")
        self.words.discard("")


class Redaction:
    """Puts an alias for the user's id, a number for each of their names, and a mark for their words."""

    def __init__(self, traces: Traces, alias: int) -> None:
        self._traces, self._alias = traces, alias
        taken = set(map(folded, traces.others | traces.names))
        free = (name for number in count(1) if folded(name := f"{ERASED_NAME} {number}") not in taken)
        self._new = {name.lower(): next(free) for name in sorted(traces.names)}
        # Others' names are matched too, longest first, so that erasing "Ann" leaves "Ann Smith" alone.
        self._known = sorted(traces.names | traces.others, key=len, reverse=True)
        self._name = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, self._known))})(?!\w)", re.IGNORECASE)

    def of(self, data: Data, field: str = "") -> Data:
        """A stored value, or the part of one in `field`, without the user."""
        if isinstance(data, dict):
            return {
                self.of(key): part if key == _NOT_THE_PLAYERS else self.of(part, _field(key, field))
                for key, part in data.items()
            }
        if isinstance(data, list):
            parts = [self.of(part, field) for part in data]
            # The first GM is the one who is awaited.
            return sorted(parts, key=lambda gm: gm == self._alias) if field == "gms" else parts
        if isinstance(data, str):
            return self._text(data, field) if field in _NAMING else data
        return self._alias if data == self._traces.user else data

    def _text(self, text: str, field: str) -> str:
        if field in _PROSE and text in self._traces.words:
            return ERASED_WORDS
        if not self._new:
            return text
        new = self._name.sub(lambda found: self._new.get(found[0].lower(), found[0]), text)
        if field in _TYPED_NAMES:
            return ",".join(map(self._typed, new.split(",")))
        return new[:MAX_NAME] if field == "name" and new != text else new

    def _typed(self, typed: str) -> str:
        """A name as someone typed it, which may be a part of one, or lack its accents."""
        meant = matching(typed, self._known)
        return self._new[meant[0].lower()] if meant and self._traces.names.issuperset(meant) else typed


def _field(key: Data, outer: str) -> str:
    """A map with ids for keys is all one field."""
    return key if isinstance(key, str) else outer
