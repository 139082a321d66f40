"""What the rulebook is made of. Its text is markdown that both Discord and the docs can show."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from rules.core.settings import AnySetting


class Source(StrEnum):
    """The works that the rules come from."""

    CORE = "the d20 System Reference Document"
    PATHFINDER = "the open rules of Pathfinder and its second edition"
    FIFTH = "the System Reference Documents 5.1 and 5.2.1"
    CITY = "a d20 (3.0) chapter on city adventures"
    GUIDE = "Dungeon Master's Guide II, p. 57"
    ROOFTOPS = "Keith R. Potempa's article on rooftop crossings"


class HouseRule(NamedTuple):
    """A paragraph that no source gives. It is marked as a house rule wherever it is shown."""

    text: str


class Table(NamedTuple):
    """A table, built from the data that the game plays by."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]


Part: TypeAlias = str | HouseRule | Table


class Rule(NamedTuple):
    """One entry.

    Attributes:
        title: Unique in the book.
        parts: Its paragraphs and tables, in order.
        settings: Those that bear on it. `/rules` gives their values where it is asked.
        keywords: Other words that someone might look it up by.
    """

    title: str
    parts: Sequence[Part]
    settings: Sequence[AnySetting] = ()
    keywords: str = ""


class Chapter(NamedTuple):
    """The rules of one area. `number` places it in the book."""

    number: int
    title: str
    sources: Sequence[Source]
    rules: Sequence[Rule]
