"""The database as a file: whether it is fit to open, and who may read it."""

import sqlite3
from contextlib import closing
from importlib import resources
from pathlib import Path

from bot.settings import HostError

MIGRATIONS = sorted((resources.files(__package__) / "migrations").iterdir(), key=lambda file: file.name)
APPLICATION_ID = int.from_bytes(b"Hue&")

# Reading every page takes time in proportion to the file. Past this size, start-up leaves that to `doctor`.
_READ_WHOLE_AT_START = 16 * 2**20
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def files_of(database: Path) -> list[Path]:
    """The database, its write-ahead log and that log's index."""
    return [database.with_name(database.name + suffix) for suffix in ("", "-wal", "-shm")]


def reading(database: Path) -> closing[sqlite3.Connection]:
    """A connection that cannot change the file."""
    return closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True))


def require_sound(database: Path, *, whole: bool = True) -> None:
    """Refuse a file that is damaged, another program's, or from a newer release. It is only read."""
    damaged = f"{database} is damaged, and was left as it is. Put back a backup with `hue-and-cry restore`."
    check = "quick_check(1)" if whole else "quick_check(sqlite_master)"
    try:
        with reading(database) as connection:
            owner, version, has_tables, verdict = (
                connection.execute(f"PRAGMA {question}").fetchone()[0]
                for question in ("application_id", "user_version", "schema_version", check)
            )
    except sqlite3.Error as error:
        if error.sqlite_errorcode in _DAMAGE:
            raise HostError(damaged) from error
        raise HostError(f"{database} cannot be opened ({error}). Check the path and its owner.") from error
    if has_tables and owner != APPLICATION_ID:
        raise HostError(f"{database} is not a Hue & Cry database. Check the path.")
    if version > len(MIGRATIONS):
        raise HostError(f"{database} was written by a newer Hue & Cry. Upgrade, or restore an older backup.")
    if verdict != "ok":
        raise HostError(damaged)


def prepare(database: Path) -> None:
    """Create the file or check the one that is there, and let only its owner read it."""
    try:
        if not database.exists():
            database.touch(mode=0o600)
        require_sound(database, whole=database.stat().st_size < _READ_WHOLE_AT_START)
        for file in filter(Path.exists, files_of(database)):
            if file.stat().st_mode & 0o077:
                file.chmod(0o600)
    except OSError as error:
        raise HostError(f"{database} cannot be used: {error.strerror}. Check its owner.") from error
