"""One program at a time writes to a database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.settings import HostError


@contextmanager
def sole_use_of(database: Path) -> Iterator[None]:
    """Hold the database's lock file. The system lets go of it however the process ends."""
    lock = FileLock(f"{database}.lock", blocking=False)
    try:
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise HostError(
            f"Hue & Cry is already running on {database}. Stop it first, or point HUE_AND_CRY_DB elsewhere."
        ) from None
    except OSError as error:
        raise HostError(
            f"Nothing can be written in {database.parent}: {error.strerror}. "
            "Point HUE_AND_CRY_DB at a folder that you can write to."
        ) from None
    try:
        yield
    finally:
        lock.release()
