"""A stored value: a marker, the version of the format, and then MessagePack."""

from collections.abc import Callable
from typing import Generic, TypeVar, cast

from msgspec import DecodeError, json, msgpack

from rules.storage import format_2, format_3
from rules.storage.data import Data, Kind

T = TypeVar("T")

UPGRADES: tuple[Callable[[Kind, Data], Data], ...] = (format_2.upgrade, format_3.upgrade)
"""Each takes plain data from one version to the next, starting from version 1."""
VERSION = 1 + len(UPGRADES)

_MARKER = b"\xc1"  # MessagePack never uses this byte, so a blob without it is of version 1, which had none.
_HEADER = _MARKER + bytes([VERSION])
_encoder = msgpack.Encoder()


def _split(blob: bytes) -> tuple[bytes, bytes]:
    return (blob[:2], blob[2:]) if blob.startswith(_MARKER) else (b"", blob)


def plain_data(blob: bytes) -> Data:
    """A stored value of any kind, in the format that it was written in, or `msgspec.DecodeError`."""
    return msgpack.decode(_split(blob)[1])


def rewritten(blob: bytes, change: Callable[[Data], Data]) -> bytes:
    """A stored value with its plain data changed. It stays in its own format."""
    return _split(blob)[0] + _encoder.encode(change(plain_data(blob)))


class Codec(Generic[T]):
    """Writes one kind of value in the newest format, and reads it from any.

    `stored_as` is the type that is read, and `finish` makes a `T` of that where it is not one already.
    """

    def __init__(self, kind: Kind, stored_as: object, finish: Callable[[Data], T] | None = None) -> None:
        self.kind, self.stored_as = kind, stored_as
        self._decoder = msgpack.Decoder(stored_as)
        self._finish = finish or (lambda value: cast("T", value))

    def encode(self, value: T) -> bytes:
        """The stored form."""
        return _HEADER + _encoder.encode(value)

    def decode(self, blob: bytes) -> T:
        """The value, or `msgspec.DecodeError`."""
        header, body = _split(blob)
        version = int.from_bytes(header[1:]) if header else 1
        if version != VERSION:
            body = _encoder.encode(self._upgraded(msgpack.decode(body), version))
        return self._finish(self._decoder.decode(body))

    def decode_json(self, text: bytes, version: int) -> T:
        """The value in a file, which gives its version elsewhere, or `msgspec.DecodeError`."""
        upgraded = json.encode(self._upgraded(json.decode(text), version))
        return self._finish(json.decode(upgraded, type=self.stored_as))

    def _upgraded(self, data: Data, version: int) -> Data:
        if not 1 <= version <= VERSION:
            raise DecodeError(f"there is no format {version}")
        try:
            for upgrade in UPGRADES[version - 1 :]:
                data = upgrade(self.kind, data)
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as fault:
            raise DecodeError(f"it is not a whole {self.kind} of format {version}") from fault
        return data
