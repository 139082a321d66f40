"""The settings that concern Discord and not the game, the presets, and every setting by name."""

from enum import StrEnum

from bot.timing.clock import DAY, HOUR
from bot.timing.quiet import QUIET_HOURS
from bot.timing.settings import CLOSE, REMIND
from rules.core.errors import RuleError
from rules.core.names import folded, matching
from rules.core.scene import SettingValue
from rules.core.settings import GM_CLOSES, AnySetting, Toggle
from rules.registry import SETTINGS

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


def settings_like(typed: str) -> list[AnySetting]:
    """The settings that a GM could mean."""
    # Discord sends a suggestion as it was shown, meaning and all, once the user has clicked back into it.
    return [ALL_SETTINGS[key] for key in matching(as_key(typed.partition(":")[0]), ALL_SETTINGS)]


def as_key(typed: str) -> str:
    """Words, joined as those of a setting's key are."""
    return "_".join(folded(typed).replace("-", " ").split())


def setting_named(typed: str) -> AnySetting:
    """The setting that a GM means."""
    found = settings_like(typed)
    if len(found) != 1:
        problem = "more than one setting like" if found else "no setting called"
        raise RuleError(f"There is {problem} “{typed}”. /scene settings lists them all.")
    return found[0]
