"""What a roll is made of, once it has been read."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import TypeAlias


class Verb(StrEnum):
    """What can be done to some dice, by the letters that ask for it."""

    KEEP = "k"
    DROP = "p"
    REROLL = "rr"
    REROLL_ONCE = "ro"
    EXPLODE = "e"
    EXPLODE_ONE = "ra"
    AT_LEAST = "mi"
    AT_MOST = "ma"
    COUNT = "cs"


class Edge(Enum):
    """Throwing a d20 twice, by the end that is kept."""

    ADVANTAGE = "h"
    DISADVANTAGE = "l"


@dataclass(frozen=True)
class Selector:
    """The highest ("h") or lowest ("l") few, or those that compare so with a face. None is the top face."""

    by: str
    number: int | None


@dataclass(frozen=True)
class Operation:
    """A verb, done to whatever any of its selectors picks."""

    verb: Verb
    selectors: tuple[Selector, ...]
    typed: str


@dataclass(frozen=True)
class Number:
    """A whole number or a decimal."""

    typed: str


@dataclass(frozen=True)
class Dice:
    """Some dice of one kind."""

    count: int
    sides: int
    operations: tuple[Operation, ...] = ()


@dataclass(frozen=True)
class Group:
    """Terms in brackets, added up after any are kept or dropped."""

    terms: tuple["Term", ...]
    operations: tuple[Operation, ...]


@dataclass(frozen=True)
class Signed:
    """A term with a sign before it."""

    sign: str
    term: "Term"


@dataclass(frozen=True)
class Labelled:
    """A term and words about it. They are `bare` if they were typed without square brackets."""

    term: "Term"
    label: str
    bare: bool


@dataclass(frozen=True)
class Arithmetic:
    """Two terms and the sign between them."""

    left: "Term"
    sign: str
    right: "Term"


@dataclass(frozen=True)
class Attacks:
    """A term that is rolled once for each bonus, as in 1d20+11/+6."""

    term: "Term"
    bonuses: tuple[int, ...]


Term: TypeAlias = Number | Dice | Group | Signed | Labelled | Arithmetic | Attacks


@dataclass(frozen=True)
class Request:
    """All that was typed. `unrolled` is whatever in the comment looks like dice or arithmetic."""

    term: Term
    times: int
    edge: Edge | None
    comment: str
    unrolled: tuple[str, ...]


def within(term: Term) -> Iterator[Term]:
    """A term and every term inside it, from left to right."""
    yield term
    match term:
        case Group(terms):
            for inner in terms:
                yield from within(inner)
        case Arithmetic(left, _, right):
            yield from within(left)
            yield from within(right)
        case Signed() | Labelled() | Attacks():
            yield from within(term.term)
