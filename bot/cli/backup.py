"""`hue-and-cry backup` and `restore`."""

from pathlib import Path
from time import time

from bot.cli.lock import sole_use_of
from bot.settings import HostError
from bot.storage.backups import copy_beside, stamp
from bot.storage.integrity import files_of, require_sound


def back_up(database: Path, destination: Path) -> Path:
    """Copy the database as it stands at one instant to a new file, or into a folder, and return the copy."""
    if not database.is_file():
        raise HostError(f"There is no database at {database}. Check HUE_AND_CRY_DB.")
    if destination.is_dir():
        destination /= f"hue-and-cry-{stamp(time())}.sqlite3"
    if destination.exists():
        raise HostError(f"{destination} already exists. Give the backup a new name.")
    require_sound(database)
    with copy_beside(database, destination) as copy:
        copy.rename(destination)
    return destination


def restore(backup: Path, database: Path) -> str:
    """Put a backup in the database's place, keep what was there, and say what was done."""
    if not backup.is_file() or not backup.stat().st_size:
        raise HostError(f"There is no backup at {backup}.")
    require_sound(backup)
    with sole_use_of(database), copy_beside(backup, database) as copy:
        kept = database.with_name(f"{database.name}.replaced-{stamp(time())}")
        if kept.exists():
            raise HostError(f"A restore has just left {kept}. Try again in a second.")
        # A write-ahead log left behind would be replayed over the restored file.
        for old, aside in zip(files_of(database), files_of(kept), strict=True):
            if old.exists():
                old.rename(aside)
        copy.rename(database)
    return f"Restored {database}" + (f"\nThe database that was there is now {kept}" if kept.exists() else "")
