"""Scenes, actions and events to and from bytes."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import TypeVar, cast

from msgspec import Raw, Struct, defstruct, json, msgpack, structs

from rules.events import Event
from rules.gm_actions import Together
from rules.layer import Layer
from rules.play import Action
from rules.registry import LAYERS
from rules.scene import Scene

S = TypeVar("S", bound=Struct)


def kinds(base: type[S]) -> Iterator[type[S]]:
    """Every class below a base. Importing the registry has defined them all."""
    for kind in base.__subclasses__():
        yield kind
        yield from kinds(kind)


_AnyLayer = reduce(or_, LAYERS)
_AnyEvent = reduce(or_, kinds(Event))
_Batch = defstruct("Together", [("parts", list[Raw])], tag=True)
_AnyAction = reduce(or_, (kind for kind in kinds(Action) if kind is not Together), _Batch)
_Stored = defstruct(
    "Stored",
    [
        ("layers", list[_AnyLayer], []),  # type: ignore[valid-type]
        ("log", list[_AnyEvent], []),  # type: ignore[valid-type]
        ("recent", tuple[_AnyEvent, ...], ()),  # type: ignore[valid-type]
        ("secrets", tuple[_AnyEvent, ...], ()),  # type: ignore[valid-type]
    ],
    bases=(Scene,),
)

_encoder = msgpack.Encoder()
_scenes = msgpack.Decoder(_Stored)
_layers: msgpack.Decoder[list[Layer]] = msgpack.Decoder(list[_AnyLayer])  # type: ignore[valid-type]
_events: msgpack.Decoder[list[Event]] = msgpack.Decoder(list[_AnyEvent])  # type: ignore[valid-type]
_actions = msgpack.Decoder(_AnyAction)


def encode(value: Scene | Action | Sequence[Event]) -> bytes:
    """The stored form of a scene, an action or some events."""
    return _encoder.encode(value)


def decode_scene(stored: bytes) -> Scene:
    """A scene, or `msgspec.DecodeError`."""
    return Scene(*structs.astuple(_scenes.decode(stored)))


def scene_from_json(text: bytes) -> Scene:
    """A scene from a file, or `msgspec.DecodeError`."""
    return Scene(*structs.astuple(json.decode(text, type=_Stored)))


def decode_events(stored: bytes) -> list[Event]:
    """Some events, or `msgspec.DecodeError`."""
    return _events.decode(stored)


def decode_action(stored: bytes) -> Action:
    """An action, or `msgspec.DecodeError`."""
    action = _actions.decode(stored)
    if isinstance(action, _Batch):
        return Together(tuple(decode_action(bytes(part)) for part in structs.astuple(action)[0]))
    return cast("Action", action)


def clone(scene: Scene) -> Scene:
    """A copy that shares only what is immutable."""
    return structs.replace(
        scene,
        cast={who: structs.replace(character) for who, character in scene.cast.items()},
        layers=_layers.decode(_encoder.encode(scene.layers)),
        settings=scene.settings.copy(),
        throws=scene.throws.copy(),
        log=scene.log.copy(),
    )
