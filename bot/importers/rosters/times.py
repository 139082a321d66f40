"""Lengths of game time, and moves of the game clock, as people type them."""

import re

from bot.importers.sheets.vocabulary import plain_characters
from bot.timing.durations import seconds_in
from rules.core.errors import RuleError
from rules.core.names import number_in
from rules.guards.actions import MoveClock
from rules.guards.clock import HOUR, time_of_day

_LONGEST = 60
_RELATIVE = re.compile(
    r"(?:(?P<on>\+|in )|(?P<back>-|back ))(?P<span>.+)|(?P<before>.+) (?:later|(?P<ago>ago))"
)
_HAS_UNIT = re.compile(r"\d ?(?:m|d)|min|hour|\bhr|days|\b(?:a|one) day")
_ON_DAY = re.compile(r"day ?(\d{1,9}),? (?:at )?(.+)")


def minutes(typed: str) -> int:
    """The whole minutes in a length of game time. There, 30 and 1:30 need no units."""
    words = re.sub(r"^(\d+):(\d\d)$", r"\1h\2m", typed.strip())
    seconds = seconds_in(words if (bare := number_in(words)) is None else f"{bare}m")
    if seconds is None or seconds < 60 or seconds % 60:
        raise RuleError(
            f"I cannot read “{typed[:_LONGEST]}” as whole minutes. Write it like 30m, 2h or 1h30m."
        )
    return int(seconds // 60)


def span_words(length: int) -> str:
    """A number of minutes, as `minutes` reads it after "every"."""
    if length % HOUR:
        return f"{length} min"
    return "hour" if length == HOUR else f"{length // HOUR} hours"


def clock_move(typed: str) -> MoveClock:
    """What a GM means by 11pm, 23:00, +30m, -1h or day 2 6am."""
    words = " ".join(plain_characters(typed).casefold().split()).removeprefix("at ")
    if relative := _RELATIVE.fullmatch(words):
        length = minutes(relative["span"] or relative["before"])
        return MoveClock(-length if relative["back"] or relative["ago"] else length)
    if dated := _ON_DAY.fullmatch(words):
        return MoveClock(to=time_of_day(dated[2]), day=int(dated[1]))
    if re.fullmatch(r"(?:\d|1[012]) ?(?:h\d*|hrs)", words):
        raise RuleError(f"“{words}” could be a time or a wait. Write +{words} to wait, or a time like 23:00.")
    if _HAS_UNIT.search(words) and not re.fullmatch(r"\d{4} hours|12 mid\w+", words):
        return MoveClock(minutes(words))
    return MoveClock(to=time_of_day(words.removesuffix(" hours")))
