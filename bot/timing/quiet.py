"""Quiet hours: the part of each day, by the table's own clock, in which the bot disturbs nobody."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from rules.core.errors import RuleError
from rules.core.names import folded
from rules.core.scene import Scene
from rules.core.settings import OFF_WORDS, Setting

LONGEST = timedelta(hours=16)
_EXAMPLES = ("22:00-08:00 London", "11pm-7am New York", "off")
_TIME = r"(\d{1,2})(?:[:.]?(\d\d))? ?(?:([ap])\.?m\b\.?)?"
_TYPED = re.compile(rf"(?:from )?{_TIME} ?(?:[-–—]|to|until) ?{_TIME}(?:[ ,]+(?:in )?(.*?)(?: time)?)?")


class _Window(NamedTuple):
    start: time
    end: time
    zone: ZoneInfo

    @property
    def length(self) -> timedelta:
        span = datetime.combine(date.min, self.end) - datetime.combine(date.min, self.start)
        return span % timedelta(days=1)


@dataclass(frozen=True)
class QuietHours(Setting[str]):
    """Two times of day and their zone, kept as `22:00-08:00 Europe/London`."""

    def parse(self, typed: str) -> str:
        words = " ".join(folded(typed).replace("midnight", "0:00").replace("noon", "12:00").split())
        if words in OFF_WORDS:
            return self.default
        if not (parts := _TYPED.fullmatch(words)):
            raise RuleError(f"I cannot read “{typed}” as quiet hours. Try {', '.join(_EXAMPLES)}.")
        window = _Window(_time(*parts.groups()[:3]), _time(*parts.groups()[3:6]), _zone(parts[7]))
        if not timedelta() < window.length <= LONGEST:
            raise RuleError("Quiet hours last up to 16 hours. For the evening, write 10pm or 22:00.")
        return f"{window.start:%H:%M}-{window.end:%H:%M} {window.zone.key}"

    def examples(self) -> tuple[str, ...]:
        return _EXAMPLES


QUIET_HOURS = QuietHours("quiet_hours", "off", "Hours with no reminder or timed close: 22:00-08:00 London.")


def _time(hour: str, minute: str | None, half: str | None) -> time:
    if int(hour) > (12 if half else 24) or int(minute or 0) > 59:
        raise RuleError("One of those is not a time of day. Write it like 22:00 or 10pm.")
    hours = int(hour) % 12 + (12 if half == "p" else 0) if half else int(hour) % 24
    return time(hours, int(minute or 0))


def _zone(place: str | None) -> ZoneInfo:
    if place is None or (key := _zones().get(_spelled(place))) is None:
        raise RuleError(
            "After the hours, name the big city whose time you keep, such as London, New York or "
            "Australia/Sydney, or else UTC. A city follows summer time, which EST or GMT+1 cannot."
        )
    return ZoneInfo(key)


def _spelled(place: str) -> str:
    """The zone database writes St. John's as St_Johns."""
    return re.sub(r"[ _-]+", " ", re.sub(r"['.]", "", folded(place)))


@lru_cache(maxsize=1)
def _zones() -> dict[str, str]:
    """Each zone under its full name, and under its city's. The Etc zones have their signs reversed."""
    keys = sorted(key for key in available_timezones() if "/" in key and not key.startswith("Etc/"))
    cities = {_spelled(key.rpartition("/")[2]): key for key in keys if not key.startswith(_REGIONAL)}
    return {**cities, **{_spelled(key): key for key in keys}, "utc": "UTC"}


# These end in words such as Central or West, which several countries use.
_REGIONAL = (
    "US/",
    "Canada/",
    "Brazil/",
    "Chile/",
    "Mexico/",
    "Australia/North",
    "Australia/South",
    "Australia/West",
)


@lru_cache(maxsize=1024)
def _window(kept: str) -> _Window:
    start, end, zone = re.split("[- ]", kept, maxsplit=2)
    return _Window(time.fromisoformat(start), time.fromisoformat(end), ZoneInfo(zone))


def after_quiet(scene: Scene, moment: float) -> float:
    """The moment itself, or the end of the quiet hours that it falls in."""
    if (kept := QUIET_HOURS.of(scene)) == QUIET_HOURS.default:
        return moment
    window = _window(kept)
    local = datetime.fromtimestamp(moment, window.zone)
    for day in local.date() - timedelta(days=1), local.date():
        start = datetime.combine(day, window.start, window.zone)
        end = start + window.length  # by the wall clock, so a change to summer time moves it too
        if start.timestamp() <= moment < end.timestamp():
            return end.timestamp()
    return moment
