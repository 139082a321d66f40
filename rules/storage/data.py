"""What an upgrade works on: plain maps and lists, which outlive the classes that once read them."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, TypeAlias

Data: TypeAlias = Any
"""Decoded, but not yet checked against any type."""


class Kind(StrEnum):
    """Every kind of value that is stored by itself."""

    SCENE = "scene"
    JOURNAL = "journal"
    ACTION = "action"
    EVENTS = "events"
    SHEET = "sheet"
    CHANNEL = "channel"
    DEFAULTS = "defaults"
    PREVIEWS = "previews"
    REMOVED = "removed"
    SHEET_CHANGE = "sheet-change"


def tagged(data: Data) -> Iterator[dict[str, Data]]:
    """Every layer, action and event in some data, however deep."""
    if isinstance(data, dict):
        if isinstance(data.get("type"), str):
            yield data
        data = list(data.values())
    if isinstance(data, list):
        for part in data:
            yield from tagged(part)
