"""The built-in creatures that a city chase needs."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from types import MappingProxyType

from bot.sheets.typed import amend
from rules.sheet import Sheet

_LINES = tomllib.loads(files("bot.sheets").joinpath("bestiary.toml").read_text(encoding="utf-8"))

BESTIARY: Mapping[str, Sheet] = MappingProxyType(
    {name.casefold(): amend(Sheet(name, complete=True), line) for name, line in _LINES.items()}
)
