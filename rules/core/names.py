"""Matching a name as someone types it to the names that are known."""

import re
from collections.abc import Iterable

_WORD = re.compile(r"(?<!\w)-\d+|\w+|[^ -~]")  # "Level -1" is not "Level 1", and emoji count.


def essence(name: str) -> tuple[str, ...]:
    """A name's words, without letter case, punctuation, "the" or plurals."""
    words = tuple(word.removesuffix("s") for word in _WORD.findall(name.casefold()) if word != "the")
    return words or (name,)


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """The names that someone could mean: the one that they typed, or else all that have their words."""
    words, known = essence(typed), {name: essence(name) for name in names}
    return (
        [name for name in known if name.casefold() == typed.casefold()]
        or [name for name, its in known.items() if its == words]
        or [name for name, its in known.items() if set(words) <= set(its)]
    )
