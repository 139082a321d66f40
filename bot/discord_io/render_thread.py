"""The one thread on which pictures are drawn."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

# Each further thread would keep a picture's worth of memory, and compete with play for the GIL.
_painter = ThreadPoolExecutor(1, "pictures")


async def draw_aside(draw: Callable[[*Ts], T], *subjects: *Ts) -> T:
    """Draw off the event loop."""
    return await asyncio.get_running_loop().run_in_executor(_painter, draw, *subjects)
