"""A prelude that makes every sync by SQLite in this process take 5 ms longer, as on an ordinary disk.

It wraps `xSync` in SQLite's default file system, so it catches commits and checkpoints alike, and
nothing that skips the sync.
"""

import _sqlite3
import ctypes
import time
from ctypes import CFUNCTYPE, POINTER, c_int, c_void_p

SYNC_SECONDS = 0.005
Open = CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p, c_int, c_void_p)
Sync = CFUNCTYPE(c_int, c_void_p, c_int)


class FileSystem(ctypes.Structure):
    """The start of `sqlite3_vfs`."""

    _fields_ = (("sizes", c_int * 3), ("pointers", c_void_p * 3), ("open", c_void_p))


class Methods(ctypes.Structure):
    """`sqlite3_io_methods`, version 3."""

    _fields_ = (("version", c_int), ("before", c_void_p * 4), ("sync", c_void_p), ("after", c_void_p * 13))


def slowed(methods: Methods) -> Methods:
    """A copy of a file's methods whose sync waits first."""
    real_sync = Sync(methods.sync)

    def sync(file: int, flags: int) -> int:
        time.sleep(SYNC_SECONDS)
        return real_sync(file, flags)

    copy = Methods.from_buffer_copy(methods)
    copy.sync = for_good(Sync(sync))
    return copy


def for_good(callback: object) -> int | None:
    """The address of a callback that is never freed, since SQLite may call it until the process ends."""
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(callback))
    return ctypes.cast(callback, c_void_p).value


def install() -> None:
    """Have every file that SQLite opens from now on use slowed methods."""
    find = ctypes.CDLL(getattr(_sqlite3, "__file__", None)).sqlite3_vfs_find
    find.restype = POINTER(FileSystem)
    default = find(None).contents
    real_open = Open(default.open)
    slow: dict[int, Methods] = {}

    def open_slow(system: int, name: int, file: int, flags: int, granted: int) -> int:
        status = real_open(system, name, file, flags, granted)
        methods = c_void_p.from_address(file)
        if methods.value:
            if methods.value not in slow:
                slow[methods.value] = slowed(Methods.from_address(methods.value))
            methods.value = ctypes.addressof(slow[methods.value])
        return status

    default.open = for_good(Open(open_slow))


if __name__ == "__main__":
    install()
