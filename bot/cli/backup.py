"""`hue-and-cry backup` and `restore`."""

import sqlite3
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from bot.cli.lock import sole_use_of
from bot.settings import HostError
from bot.storage.soundness import files_of, reading, require_sound


def back_up(database: Path, destination: Path) -> Path:
    """Copy the database as it stands at one instant to a new file, or into a folder, and return the copy."""
    if not database.is_file():
        raise HostError(f"There is no database at {database}. Check HUE_AND_CRY_DB.")
    if destination.is_dir():
        destination /= f"hue-and-cry-{_stamp()}.sqlite3"
    if destination.exists():
        raise HostError(f"{destination} already exists. Give the backup a new name.")
    require_sound(database)
    with _workbench(destination) as folder:
        _copy(database, Path(folder)).rename(destination)
    return destination


def restore(backup: Path, database: Path) -> str:
    """Put a backup in the database's place, keep what was there, and say what was done."""
    if not backup.is_file() or not backup.stat().st_size:
        raise HostError(f"There is no backup at {backup}.")
    require_sound(backup)
    with sole_use_of(database), _workbench(database) as folder:
        copy = _copy(backup, Path(folder))
        kept = database.with_name(f"{database.name}.replaced-{_stamp()}")
        if kept.exists():
            raise HostError(f"A restore has just left {kept}. Try again in a second.")
        # A write-ahead log left behind would be replayed over the restored file.
        for old, aside in zip(files_of(database), files_of(kept), strict=True):
            if old.exists():
                old.rename(aside)
        copy.rename(database)
    return f"Restored {database}" + (f"\nThe database that was there is now {kept}" if kept.exists() else "")


def _workbench(destination: Path) -> tempfile.TemporaryDirectory[str]:
    """Make a folder beside the destination, so that only a whole copy ever takes its name."""
    try:
        return tempfile.TemporaryDirectory(prefix=".hue-and-cry-", dir=destination.parent)
    except OSError as error:
        raise HostError(f"Nothing can be written in {destination.parent}: {error.strerror}.") from None


def _copy(source: Path, folder: Path) -> Path:
    copy = folder / "copy"
    try:
        copy.touch(mode=0o600)
        with reading(source) as connection:
            connection.execute("VACUUM INTO ?", [str(copy)])
    except (OSError, sqlite3.Error) as error:
        raise HostError(f"{source} could not be copied: {error}. Nothing was changed.") from None
    return copy


def _stamp() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}"
