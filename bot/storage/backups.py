"""Copies of the database, and the one that is taken before an upgrade."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.settings import HostError
from bot.storage.integrity import reading
from bot.timing.clock import DAY

UPGRADE_BACKUP_KEPT = 7 * DAY
_STAMP = "%Y%m%d-%H%M%S"
_BEFORE_UPGRADE = ".before-upgrade-"


def stamp(moment: float) -> str:
    """A time, as it stands in a file's name."""
    return datetime.fromtimestamp(moment, UTC).strftime(_STAMP)


@contextmanager
def copy_beside(source: Path, destination: Path) -> Iterator[Path]:
    """A whole copy of a database as it stands at one instant, for the block to rename to `destination`."""
    try:
        folder = tempfile.TemporaryDirectory(prefix=".hue-and-cry-", dir=destination.parent)
    except OSError as error:
        raise HostError(f"Nothing can be written in {destination.parent}: {error.strerror}.") from None
    with folder:
        copy = Path(folder.name) / "copy"
        _copy(source, copy)
        yield copy


def _copy(source: Path, copy: Path) -> None:
    try:
        copy.touch(mode=0o600)
        with reading(source) as connection:
            connection.execute("VACUUM INTO ?", [str(copy)])
    except (OSError, sqlite3.Error) as error:
        raise HostError(f"{source} could not be copied: {error}. Nothing was changed.") from None


def back_up_before_upgrade(database: Path, moment: float) -> Path:
    """Copy the database to a file beside it, and return that. A kill leaves only a part, which is reused."""
    backup = database.with_name(f"{database.name}{_BEFORE_UPGRADE}{stamp(moment)}")
    part = database.with_name(f"{database.name}.upgrading")
    part.unlink(missing_ok=True)
    try:
        _copy(database, part)
        return part.replace(backup)
    finally:
        part.unlink(missing_ok=True)


def delete_old_backups(database: Path, moment: float) -> None:
    """Delete the backups of upgrades that were a week ago. They hold what users have since deleted."""
    for file in database.parent.iterdir():
        name, _, taken = file.name.rpartition(_BEFORE_UPGRADE)
        with suppress(ValueError, OSError):
            age = moment - datetime.strptime(f"{taken}Z", f"{_STAMP}%z").timestamp()
            if name == database.name and age >= UPGRADE_BACKUP_KEPT:
                file.unlink()
