"""Sharing a few worker processes fairly between servers."""

import asyncio
import logging
import pickle
from collections import Counter
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from functools import partial
from typing import TypeVar, TypeVarTuple, cast
from weakref import WeakValueDictionary

from bot.workers.processes import Job, Processes
from rules.core.errors import RuleError

log = logging.getLogger(__name__)

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

AT_ONCE = 2


class NotDoneError(RuleError):
    """Work was turned away, or stopped before it had an answer."""


class Pool:
    """Runs `AT_ONCE` jobs, each for a different server. Servers take turns, and equal requests share a job.

    A job is killed after `seconds`, and a server may have `most_waiting` of them.
    """

    def __init__(self, processes: Processes, *, seconds: float, most_waiting: int) -> None:
        self._processes, self._seconds, self._most_waiting = processes, seconds, most_waiting
        self._places = asyncio.Semaphore(AT_ONCE)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[int] = Counter()
        self._jobs: dict[tuple[int, bytes], asyncio.Task[bytes]] = {}

    async def run(
        self, server: int, work: Callable[[*Ts], T], *arguments: *Ts, seconds: float | None = None
    ) -> T:
        """Call a module's function in another process. Its arguments, result and errors are pickled."""
        request = pickle.dumps(partial(work, *arguments))
        if not (task := self._jobs.get((server, request))):
            if self._waiting[server] >= self._most_waiting:
                raise NotDoneError("I have too much to work out for this server. Try again in a minute.")
            task = asyncio.create_task(self._in_turn(server, Job(request, seconds or self._seconds)))
            task.add_done_callback(partial(self._forget, server, request))
            self._jobs[server, request] = task
            self._waiting[server] += 1
        return cast("T", pickle.loads(await asyncio.shield(task)))

    def stop(self) -> None:
        """Kill the jobs under way, and drop those that wait."""
        for task in self._jobs.values():
            task.cancel()

    def _forget(self, server: int, request: bytes, _task: object) -> None:
        del self._jobs[server, request]
        self._waiting -= Counter([server])

    async def _in_turn(self, server: int, job: Job) -> bytes:
        # Only a server's first job queues for a place, so its second is behind every other server's first.
        async with self._turns.setdefault(server, asyncio.Lock()), self._places:
            try:
                return await asyncio.to_thread(self._processes.run, job)
            except asyncio.CancelledError:
                job.abandon()
                raise
            except TimeoutError:
                log.warning("A job for server %s ran out of time, and was killed.", server)
                raise NotDoneError("That took too long, so I stopped. Try something smaller.") from None
            except BrokenExecutor:
                log.warning("A worker died, perhaps for want of memory. The next job starts another.")
                raise NotDoneError("I was cut off while working that out. Try again.") from None


# The processes belong to the program, and outlast any one client or event loop.
_FOR_PICTURES, _FOR_THE_REST = Processes(kept=1), Processes(kept=0)


def picture_pool() -> Pool:
    """For the pictures that cards wait on, which are quick and must never queue behind other work."""
    return Pool(_FOR_PICTURES, seconds=10, most_waiting=200)


def work_pool() -> Pool:
    """For odds, recaps, uploads and erasures."""
    return Pool(_FOR_THE_REST, seconds=30, most_waiting=20)
