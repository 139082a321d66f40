"""From feet along a lane to pixels across it."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise

from bot.render.pictures.canvas import WIDTH

MARGIN = 64


class Scale:
    """An even scale, except that short stretches are widened until what is in them can be seen."""

    def __init__(
        self, start: int, end: int, stretches: Iterable[tuple[int, int]] = (), least: int = 0
    ) -> None:
        inside = {(a, b) for a, b in stretches if start <= a and b <= end}
        self._feet = sorted({start, end, *(edge for stretch in inside for edge in stretch)})
        room = WIDTH - 2 * MARGIN
        self._per_foot = room / (end - start)
        least = min(least, room * 2 // 3 // max(1, len(inside)))
        widths = self._share(room, {s for s in inside if (s[1] - s[0]) * self._per_foot < least}, least)
        self._pixels = [MARGIN + sum(widths[:n]) for n in range(len(self._feet))]

    def __call__(self, feet: float) -> int:
        n = bisect_right(self._feet, feet)
        if n in (0, len(self._feet)):
            edge = 0 if n == 0 else -1
            return round(self._pixels[edge] + (feet - self._feet[edge]) * self._per_foot)
        share = (feet - self._feet[n - 1]) / (self._feet[n] - self._feet[n - 1])
        return round(self._pixels[n - 1] + share * (self._pixels[n] - self._pixels[n - 1]))

    def _share(self, room: int, short: set[tuple[int, int]], least: int) -> Sequence[float]:
        pieces = list(pairwise(self._feet))
        feet_left = sum(b - a for a, b in pieces if (a, b) not in short)
        room_left = room - least * sum(piece in short for piece in pieces)
        return [least if (a, b) in short else room_left * (b - a) / feet_left for a, b in pieces]


def round_step(extent: float, most: int) -> int:
    """The smallest round number that divides an extent into no more than so many steps."""
    power = 1
    while True:
        for step in (power, 2 * power, 5 * power):
            if extent <= step * most:
                return step
        power *= 10
