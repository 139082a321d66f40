"""The answer that both ways of working out the odds give."""

from msgspec import Struct


class Outlook(Struct, frozen=True):
    """The odds of a chase.

    Attributes:
        reach: Each pursuer's chance of making contact. Worked out exactly, that is with nobody else to end
            the chase first; simulated, it is before the chase ends.
        catch: The chance that any quarry is caught.
        endings: The chance that it ends in each of the scene's rounds.
        trials: How many chases were simulated; 0 where the odds are exact.
    """

    reach: dict[int, float]
    catch: float
    endings: dict[int, float]
    trials: int = 0

    @property
    def likely_end(self) -> int | None:
        """The round by whose close the chase has more likely ended than not."""
        so_far = 0.0
        for round_, chance in sorted(self.endings.items()):
            so_far += chance
            if so_far >= 0.5:
                return round_
        return None
