"""Scenes, journals, actions, events and sheets, to and from bytes."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import TypeVar, cast

from msgspec import Raw, Struct, defstruct, field, msgpack, structs

from rules.core.events import Event, Weight
from rules.core.gm_actions import Together
from rules.core.journal import Journal
from rules.core.layer import Layer
from rules.core.play import Action
from rules.core.scene import Scene
from rules.core.sheet import Sheet
from rules.registry import LAYERS
from rules.storage.blobs import Codec
from rules.storage.data import Kind

S = TypeVar("S", bound=Struct)


def kinds(base: type[S]) -> Iterator[type[S]]:
    """Every class below a base. Importing the registry has defined them all."""
    for kind in base.__subclasses__():
        yield kind
        yield from kinds(kind)


# A field that is declared as a base class is read as the union of its kinds, which only now are all known.
_AnyLayer = reduce(or_, LAYERS)
_AnyEvent = reduce(or_, (kind for kind in kinds(Event) if kind.weight > Weight.SIGNAL))
_Batch = defstruct("_Batch", [("parts", list[Raw])], tag=Together.__struct_config__.tag)
_AnyAction = reduce(or_, (kind for kind in kinds(Action) if kind is not Together), _Batch)
_Events = tuple[_AnyEvent, ...]  # type: ignore[valid-type]
_Journal = defstruct("_Journal", [(n, _Events, ()) for n in ("log", "recent", "secrets")], bases=(Journal,))
_Layers = list[_AnyLayer]  # type: ignore[valid-type]
_Scene = defstruct(
    "_Scene",
    [("layers", _Layers, []), ("journal", _Journal, field(default_factory=_Journal))],
    bases=(Scene,),
)

_encoder = msgpack.Encoder()
_layers: msgpack.Decoder[list[Layer]] = msgpack.Decoder(_Layers)
_parts = msgpack.Decoder(_AnyAction)


def _journal(stored: Journal) -> Journal:
    return Journal(*structs.astuple(stored))


def _scene(stored: Scene) -> Scene:
    return structs.replace(Scene(*structs.astuple(stored)), journal=_journal(stored.journal))


def _action(stored: Struct) -> Action:
    if isinstance(stored, _Batch):
        return Together(tuple(_action(_parts.decode(part)) for part in structs.astuple(stored)[0]))
    return cast("Action", stored)


SCENES = Codec(Kind.SCENE, _Scene, _scene)
JOURNALS = Codec(Kind.JOURNAL, _Journal, _journal)
ACTIONS = Codec(Kind.ACTION, _AnyAction, _action)
EVENTS: Codec[Sequence[Event]] = Codec(Kind.EVENTS, _Events, list)
SHEETS: Codec[Sheet] = Codec(Kind.SHEET, Sheet)


def clone(scene: Scene) -> Scene:
    """A copy that shares only what is immutable."""
    return structs.replace(
        scene,
        cast={who: character.copy() for who, character in scene.cast.items()},
        layers=_layers.decode(_encoder.encode(scene.layers)),
        settings=scene.settings.copy(),
        throws=scene.throws.copy(),
        journal=scene.journal.copy(),
    )
