"""The settings that concern Discord and not the game, the presets, and every setting by name."""

from dataclasses import dataclass
from enum import StrEnum

from pytimeparse2 import parse as parse_seconds  # type: ignore[import-untyped]

from bot.timing.quiet import QUIET_HOURS
from rules.core.errors import RuleError
from rules.core.scene import SettingValue
from rules.core.settings import GM_CLOSES, OFF_WORDS, AnySetting, Setting, Toggle
from rules.registry import SETTINGS

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60
SHORTEST, LONGEST = 10, 30 * DAY
_UNITS = ((DAY, "d"), (HOUR, "h"), (MINUTE, "m"), (1, "s"))


@dataclass(frozen=True)
class Duration(Setting[int]):
    """A number of seconds, or 0 for off."""

    def parse(self, typed: str) -> int:
        words = typed.strip().lower()
        if words in OFF_WORDS:
            return 0
        if not any(letter.isalpha() for letter in words):
            raise RuleError(f"“{typed}” has no unit. Write it like 90s, 5 min, 1h30m or 1 day.")
        seconds = parse_seconds(words.replace(" and ", " ").rstrip(".")[:40])
        if not isinstance(seconds, int | float):
            raise RuleError(f"I cannot read “{typed}” as a time. Try 90s, 5 min, 1h30m, 1 day or off.")
        if not SHORTEST <= seconds <= LONGEST:
            raise RuleError(f"{self.key} is from 10 seconds to 30 days, or off.")
        return round(seconds)

    def show(self, value: object) -> str:
        seconds, parts = int(str(value)), []
        for size, unit in _UNITS:
            count, seconds = divmod(seconds, size)
            parts += [f"{count}{unit}"] if count else []
        return " ".join(parts) or "off"

    def examples(self) -> tuple[str, ...]:
        return ("90s", "5 min", "1h30m", "1 day", "off")


REMIND = Duration("remind", 2 * MINUTE, "How long until those awaited are reminded.")
CLOSE = Duration("close", 0, "How long until a round closes by itself.")
PINGS = Toggle("pings", True, "A new round's card pings those who must act.")
POST_RESULTS = Toggle("post_results", False, "Each action also posts its result as a message.")
PICTURES = Toggle("pictures", True, "Each round's card has a picture.")

_TABLE_SETTINGS: tuple[AnySetting, ...] = (REMIND, CLOSE, QUIET_HOURS, PINGS, POST_RESULTS, PICTURES)
ALL_SETTINGS: dict[str, AnySetting] = {**SETTINGS, **{setting.key: setting for setting in _TABLE_SETTINGS}}


class Preset(StrEnum):
    """Ways that a table plays."""

    LIVE = "live"
    VOICE = "voice"
    PLAY_BY_POST = "play-by-post"


_LIVE: dict[str, SettingValue] = {s.key: s.default for s in (REMIND, CLOSE, PINGS, POST_RESULTS, GM_CLOSES)}
PRESETS: dict[Preset, dict[str, SettingValue]] = {
    Preset.LIVE: _LIVE,
    Preset.VOICE: {**_LIVE, REMIND.key: 0, PINGS.key: False, GM_CLOSES.key: True},
    Preset.PLAY_BY_POST: {**_LIVE, REMIND.key: 18 * HOUR, CLOSE.key: DAY, POST_RESULTS.key: True},
}


def setting_named(typed: str) -> AnySetting:
    """The setting that a GM means."""
    # Discord sends a suggestion as it was shown, meaning and all, once the user has clicked back into it.
    key = "_".join(typed.partition(":")[0].lower().replace("-", " ").split())
    if key not in ALL_SETTINGS:
        raise RuleError(f"There is no setting called “{typed}”. /scene settings lists them all.")
    return ALL_SETTINGS[key]
