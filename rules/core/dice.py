"""Dice as a function of a secret seed and of what is being rolled."""

from collections.abc import Callable
from hashlib import blake2b
from typing import NamedTuple, TypeAlias


class Throw(NamedTuple):
    """All that a die depends on. Pace, skill and bonus are left out, so none can be shopped for."""

    seed: bytes
    round: int
    who: int | None
    purpose: str
    nth: int
    sides: int


Dice: TypeAlias = Callable[[Throw], int]


def fair(throw: Throw) -> int:
    """The face that a throw shows: the same every time, and unguessable without the seed."""
    seed, round_, who, purpose, nth, sides = throw
    digest = blake2b(f"{round_}/{who}/{purpose}/{nth}".encode(), key=seed, digest_size=8).digest()
    return int.from_bytes(digest) % sides + 1
