"""The one thread on which pictures are drawn."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

# Each further thread would keep a picture's worth of memory, and compete with play for the GIL.
_thread = ThreadPoolExecutor(1, "pictures")


async def on_render_thread(draw: Callable[[*Ts], T], *subjects: *Ts) -> T:
    """Draw off the event loop."""
    return await asyncio.get_running_loop().run_in_executor(_thread, draw, *subjects)
