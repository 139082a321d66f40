"""The settings that time a scene."""

from dataclasses import dataclass

from bot.timing.clock import DAY, HOUR, MINUTE
from bot.timing.durations import seconds_in
from rules.core.errors import RuleError
from rules.core.settings import OFF_WORDS, Setting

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
        seconds = seconds_in(words)
        if seconds is None:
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
