"""Telling an interaction that its user has already seen fail, such as one that a resumed gateway repeats."""

import time
from collections import deque

from bot.discord_io.reply import Interaction
from rules.core.errors import RuleError

OLDEST = 2.5  # seconds, of the three in which Discord takes an answer
_LAGS_KEPT = 5


class ExpiredError(RuleError):
    """An interaction came too late to act on."""

    def __init__(self, lag: float) -> None:
        super().__init__("That reached me too late, so nothing was done. Try again.")
        self.lag = lag


class Lags:
    """How far our clock has been from Discord's, for the last few interactions that came in time.

    The smallest is taken as no delay at all, so the host's clock need not be right.
    """

    def __init__(self) -> None:
        self._recent: deque[float] = deque(maxlen=_LAGS_KEPT)

    def age(self, interaction: Interaction) -> float:
        """The seconds that an interaction has been on its way, or `ExpiredError`."""
        lag = time.monotonic() - interaction.created_at.timestamp()
        age = max(0, lag - min(self._recent, default=lag))
        if age > OLDEST:
            raise ExpiredError(lag)
        self._recent.append(lag)
        return age

    def was_in_time(self, refusal: ExpiredError) -> None:
        """Learn from a refusal that Discord still accepted: it is the clocks that have drifted."""
        self._recent.append(refusal.lag)
