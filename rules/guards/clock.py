"""The game clock, which counts minutes from the midnight that begins day 1."""

import re
from dataclasses import dataclass

from dateutil import parser

from rules.core.errors import RuleError
from rules.core.settings import Setting

HOUR = 60
DAY = 24 * HOUR
LAST_DAY = 9999

_NAMED = {"noon": 12 * HOUR, "midday": 12 * HOUR, "12 noon": 12 * HOUR, "midnight": 0, "12 midnight": 0}
# The library finds a date in almost anything, so it is given only what is plainly a time of day.
_TIME = re.compile(r"(\d\d?)(?:[:.h]?(\d\d)(?::\d\d)?)? ?(?:([ap])\.? ?m?\.?|h|hrs)?", re.ASCII)


def time_of_day(typed: str) -> int:
    """The minutes past midnight of a time such as 11pm, 23:00, 2300 or noon."""
    words = " ".join(typed.casefold().split())
    if words in _NAMED:
        return _NAMED[words]
    unreadable = RuleError(f"I cannot read “{typed[:40]}” as a time of day. Write it like 23:00 or 11pm.")
    if not (match := _TIME.fullmatch(words)):
        raise unreadable
    hour, minute, half = match.groups("")
    if not (minute or half) and 1 <= int(hour) <= 12:
        raise RuleError(f"“{words}” could be morning or evening. Write {int(hour)}am or {int(hour)}pm.")
    try:
        read = parser.parse(f"{'0' if hour == '24' else hour}:{minute or '00'} {half and half + 'm'}")
    except ValueError:
        raise unreadable from None
    return read.hour * HOUR + read.minute


def clock_face(minute: int) -> str:
    """A moment's time of day, such as 23:00."""
    return "{:02}:{:02}".format(*divmod(minute % DAY, HOUR))


def within(minute: int, start: int, end: int) -> bool:
    """Whether a moment is in the hours from `start` up to `end`, which may run past midnight."""
    return (minute - start) % DAY < ((end - start) % DAY or DAY)


@dataclass(frozen=True)
class TimeOfDay(Setting[int]):
    """A number of minutes past midnight."""

    def parse(self, typed: str) -> int:
        return time_of_day(typed)

    def show(self, value: object) -> str:
        return clock_face(int(str(value)))


DAY_STARTS = TimeOfDay("day_starts", 6 * HOUR, "When the guards' day shift begins.")
NIGHT_STARTS = TimeOfDay("night_starts", 18 * HOUR, "When the guards' night shift begins.")
