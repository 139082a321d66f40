"""A prepared scene as a JSON file. One that is uploaded may have been written by anybody."""

from collections.abc import Iterator

import msgspec
from msgspec import Raw, Struct, json

from bot.importers.scenes.packing import packed
from bot.importers.sheets.bounds import check_size
from bot.importers.sheets.importer import decode
from bot.scene_settings import ALL_SETTINGS
from rules.core.cast import one_line
from rules.core.errors import RuleError
from rules.core.scene import Scene
from rules.core.validation import validate
from rules.storage.blobs import VERSION
from rules.storage.codec import SCENES

_MOST_VALUES = 60_000
_LARGEST = 10_000_000
_LONGEST = 1000
_AGAIN = "Download it again with /scene save."


class _File(Struct):
    hue_and_cry_scene: int
    name: str
    scene: Raw


def to_file(name: str, scene: Scene) -> bytes:
    """The file of a packed scene."""
    return json.format(json.encode(_File(VERSION, name, Raw(json.encode(scene))))) + b"\n"


def from_file(data: bytes) -> Scene:
    """The packed scene in a file, once it has been checked."""
    check_size(len(data))
    try:
        file = json.decode(decode(data), type=_File)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise RuleError(f"That is not a whole scene file. {_AGAIN} For a sheet, use /npc import.") from None
    if not 1 <= file.hue_and_cry_scene <= VERSION:
        raise RuleError("That scene is from another version of this bot. Ask whoever hosts me to upgrade.")
    try:
        scene = SCENES.decode_json(bytes(file.scene), file.hue_and_cry_scene)
        _check_values(scene)
        _check_settings(scene)
        validate(scene)
    except (msgspec.DecodeError, RecursionError, RuleError) as fault:
        raise RuleError(f"That scene file cannot be used: {str(fault)[:200].rstrip('.')}. {_AGAIN}") from None
    return packed(scene)


def _values(data: object) -> Iterator[object]:
    yield data
    if isinstance(data, dict):
        # A route's seed is rightly huge, and is only ever hashed.
        data = [part for key, value in data.items() if key != "seed" for part in (key, value)]
    if isinstance(data, list | tuple):
        for item in data:
            yield from _values(item)


def _check_values(scene: Scene) -> None:
    """Limits that hold whatever the layer."""
    for count, value in enumerate(_values(msgspec.to_builtins(scene))):
        if count > _MOST_VALUES:
            raise RuleError("it holds more than a scene can")
        if isinstance(value, int | float) and not abs(value) <= _LARGEST:
            raise RuleError("it holds a number that is too large")
        if isinstance(value, str) and (len(value) > _LONGEST or one_line(value) != " ".join(value.split())):
            raise RuleError("it holds text that is too long, or has control characters")


def _check_settings(scene: Scene) -> None:
    for key, value in scene.settings.items():
        setting = ALL_SETTINGS.get(key)
        if setting is None or type(value) is not type(setting.default):
            raise RuleError(f"“{key[:40]}” is no setting, or has the wrong kind of value")
        if setting.parse(setting.show(value)) != value:
            raise RuleError(f"{key} is out of range")
