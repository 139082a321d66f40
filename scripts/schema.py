"""Write the snapshot of all that is stored: `python -m scripts.schema`.

Each line is one fact that stored data relies on: a field with its type and default, a member of an enum, or a
setting's default. Python's names for things are not in it. A line may be added freely if old data reads the
same with it. Any other change needs a new version of the format, with its upgrade.
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import NODEFAULT, inspect, json

from bot.scene_settings import ALL_SETTINGS
from bot.storage.channels import RECORDS
from bot.storage.drafts import PREVIEWS, REMOVED
from bot.storage.library import SHEET_CHANGES
from bot.storage.servers import DEFAULTS
from rules.core.sheet import Sheet, Stat
from rules.storage.blobs import VERSION
from rules.storage.codec import ACTIONS, EVENTS, JOURNALS, SCENES, SHEETS

SNAPSHOT = Path(__file__).resolve().parent.parent / "tests/bot/storage/schema.txt"
CODECS = (SCENES, JOURNALS, ACTIONS, EVENTS, SHEETS, RECORDS, DEFAULTS, PREVIEWS, REMOVED, SHEET_CHANGES)
_WIDELY_USED = {Sheet: "sheet", Stat: "stat"}
_REQUIRED = " (required)"


def facts(path: str, stored: inspect.Type) -> Iterator[str]:
    """All that data at a path relies on. A tagged type is described under its tag, wherever it is used."""
    if (name := _WIDELY_USED.get(getattr(stored, "cls", object), path)) != path:
        yield f"{path}: {name}"
        path = name
    match stored:
        case inspect.StructType():
            yield from _struct_facts(path, stored)
        case inspect.EnumType(cls=members):
            yield from (f"{path}: {member.value!r}" for member in members)
        case inspect.UnionType(types=types):
            yield from (fact for each in types for fact in facts(path, each))
        case inspect.TupleType(item_types=types):
            yield from (fact for at, each in enumerate(types) for fact in facts(f"{path}[{at}]", each))
        case inspect.DictType(key_type=key, value_type=value):
            yield from (*facts(f"{path}{{key}}", key), *facts(f"{path}{{}}", value))
        case inspect.CollectionType(item_type=item):
            yield from facts(f"{path}[]", item)
        case _:
            yield f"{path}: {type(stored).__name__.removesuffix('Type').lower()}"


def _struct_facts(path: str, struct: inspect.StructType) -> Iterator[str]:
    if struct.tag:
        path = f"<{struct.tag}>"
        yield path
    for at, field in enumerate(struct.fields):
        place = f"{path}.{at if struct.array_like else field.encode_name}"
        default = field.default if field.default_factory is NODEFAULT else field.default_factory()
        yield place + (_REQUIRED if field.required else f" = {_shown(default)}")
        yield from facts(place, field.type)


def _shown(default: object) -> str:
    """A struct's own defaults have lines of their own, so only where it departs from them is shown."""
    blank = hasattr(default, "__struct_fields__") and default == type(default)()
    return "{}" if blank else json.encode(default).decode()


def schema() -> list[str]:
    """The format as the code now has it."""
    stored = (fact for codec in CODECS for fact in facts(codec.kind, inspect.type_info(codec.stored_as)))
    settings = (f"setting {key} = {_shown(setting.default)}" for key, setting in ALL_SETTINGS.items())
    return [f"format {VERSION}", *sorted({*stored, *settings})]


def breaks(old: Iterable[str], new: Iterable[str]) -> list[str]:
    """The changes that would have old data misread: a fact that is gone, or a field that it lacks."""
    before, after = set(old), set(new)
    holders = {line.split()[0].rpartition(".")[0] or line for line in before}
    lacking = (f for f in after - before if f.endswith(_REQUIRED) and f.rpartition(".")[0] in holders)
    return sorted((*before - after, *lacking))


def main() -> None:
    """Rewrite the snapshot, unless that would hide a change that has no upgrade."""
    old, new = SNAPSHOT.read_text(encoding="utf-8").splitlines(), schema()
    if old[:1] == new[:1] and (broken := breaks(old, new)):
        sys.exit("\n".join(("These need an upgrade in rules/storage/, or their stored names back:", *broken)))
    SNAPSHOT.write_text("".join(f"{line}\n" for line in new), encoding="utf-8")


if __name__ == "__main__":
    main()
