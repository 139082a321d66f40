"""The options that many commands share: their types, descriptions and suggestions."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Generic, TypeAlias, TypeVar

import discord
from discord import AppCommandOptionType
from discord.app_commands import Choice, Range, Transform, Transformer
from msgspec import structs

from bot.client import HueAndCry
from bot.discord_io.reply import Interaction
from bot.importers.sheets.typed import LARGEST_BONUS
from bot.pipeline.acting import library_of, state_of
from bot.pipeline.choosing import MAX_SAY
from bot.render.components import MENU_LENGTH
from bot.render.text import clip
from rules.chase.score.maths import Streets
from rules.chase.state import FARTHEST, Side
from rules.core.errors import MAX_CHARACTERS, RuleError
from rules.core.layer import CrowdDensity
from rules.core.sheet import SAVES, Sheet, Stat

E = TypeVar("E", bound=StrEnum)

Die: TypeAlias = Range[int, 1, 20]
BonusGiven: TypeAlias = Range[int, -LARGEST_BONUS, LARGEST_BONUS]
Speed: TypeAlias = Range[int, 5, 1000]
Feet: TypeAlias = Range[int, 0, 10_000]
Count: TypeAlias = Range[int, 1, MAX_CHARACTERS]
Words: TypeAlias = Range[str, 1, MAX_SAY]

ROLL = "The number on your own d20, before any bonus."
BONUS = "Your bonus on the check. The first one that you give is remembered."
WHO = "GM: the character to act for."
SAY = "A line of your own narration, for the log and the recap."


def suggestions(names: Iterable[str], typed: str) -> list[Choice[str | int | float]]:
    """The names that hold what has been typed, those that begin with it first."""
    typed = typed.strip().casefold()
    fitting = sorted(
        (n for n in names if typed in n.casefold()), key=lambda n: not n.casefold().startswith(typed)
    )
    return [Choice(name=clip(name, 100), value=name[:100]) for name in fitting[:MENU_LENGTH]]


class OneOf(Transformer[HueAndCry], Generic[E]):
    """A member of an enum, offered to users by its value: `Transform[Streets, OneOf(Streets)]`."""

    def __init__(self, kind: type[E]) -> None:
        self._kind = kind

    @property
    def choices(self) -> list[Choice[str | int | float]]:
        return [Choice(name=member.value, value=member.value) for member in self._kind]

    async def transform(self, interaction: Interaction, value: str, /) -> E:
        return self._kind(value)


class _Text(Transformer[HueAndCry]):
    @property
    def type(self) -> AppCommandOptionType:
        return discord.AppCommandOptionType.string

    @property
    def max_value(self) -> int:
        return 1000

    async def transform(self, interaction: Interaction, value: str, /) -> object:
        return value


class _InScene(_Text):
    async def autocomplete(
        self, interaction: Interaction, value: str | float, /
    ) -> list[Choice[str | int | float]]:
        scene = (await state_of(interaction)).scene
        return suggestions((character.name for character in scene.cast.values()) if scene else (), str(value))


class _Creature(_Text):
    async def autocomplete(
        self, interaction: Interaction, value: str | float, /
    ) -> list[Choice[str | int | float]]:
        return suggestions(await library_of(interaction).creature_names(str(value).strip()), str(value))


class _Skill(_Text):
    async def autocomplete(
        self, interaction: Interaction, value: str | float, /
    ) -> list[Choice[str | int | float]]:
        return suggestions((stat.title_case for stat in Stat if stat not in SAVES), str(value))

    async def transform(self, interaction: Interaction, value: str, /) -> Stat:
        return stat_named(value)


Name: TypeAlias = Transform[str, _InScene]
"""A character in the channel's scene."""
Creature: TypeAlias = Transform[str, _Creature]
"""One of the GM's creatures, a built-in one, or any new name."""
Skill: TypeAlias = Transform[Stat, _Skill]
Lead: TypeAlias = Range[int, 5, FARTHEST]
SideOption: TypeAlias = Transform[Side, OneOf(Side)]
StreetsOption: TypeAlias = Transform[Streets, OneOf(Streets)]
CrowdOption: TypeAlias = Transform[CrowdDensity, OneOf(CrowdDensity)]
StretchNumber: TypeAlias = Range[int, 1, 1_000_000]
FeetAhead: TypeAlias = Range[int, -1000, 1000]
STRETCH_NUMBER = "Its number on the GM screen. By default, the next one ahead of the quarry."
ROUTE_CHANGED = "The route has changed. The GM screen shows it as it stands."
Time = Range[str, 1, 60]


def stat_named(typed: str) -> Stat:
    """The skill, save or ability that a user means, by its name or the start of it."""
    words = " ".join(typed.casefold().split())
    exact = [stat for stat in Stat if words == stat.value]
    found = exact or [stat for stat in Stat if words and stat.title_case.casefold().startswith(words)]
    if len(found) != 1:
        raise RuleError(f"I know no one skill called “{typed}”. Pick one from the list as you type.")
    return found[0]


def with_speed(sheet: Sheet, speed: int | None) -> Sheet:
    """The sheet, with the speed that was typed beside it, if any."""
    return sheet if speed is None else structs.replace(sheet, speed=speed)


_COUNTED = re.compile(
    r"(?:(\d{1,6})\s*[x×]?(?:\s+|$))?(.*?)(?:\s+[x×]\s*(\d{1,6}))?", re.IGNORECASE | re.DOTALL
)


def counted(typed: str) -> tuple[int, str]:
    """How many of what: "4 watchmen", "watchman x4", "4" or just a name."""
    match = _COUNTED.fullmatch(" ".join(typed.split()))
    before, name, after = match.groups() if match else (None, typed, None)
    count = int(before or after or 1)
    if not 1 <= count <= MAX_CHARACTERS:
        raise RuleError(f"A scene holds from 1 to {MAX_CHARACTERS} characters.")
    return count, name
