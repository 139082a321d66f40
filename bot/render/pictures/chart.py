"""The recap's chart: each pursuer's gap, round by round."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import ceil, cos, pi, sin

from PIL import Image

from bot.render.pictures.alt import fit
from bot.render.pictures.canvas import (
    AMBER,
    BLUE,
    MUTED,
    PANEL,
    PAPER,
    RULE,
    WIDTH,
    Pen,
    Picture,
    Point,
    png,
    stamp,
)
from bot.render.pictures.lettering import BODY, CENTRE, RIGHT, SMALL, shorten, write
from bot.render.pictures.painting import HEADING, paint_heading
from bot.render.pictures.scale import round_step
from bot.render.pictures.tokens import deal

Gaps = Sequence[tuple[int, int]]

_HEIGHT = 440
_LEFT, _RIGHT, _TOP, _BOTTOM = 84, 590, HEADING + 30, _HEIGHT - 56
_LABEL = 30
# A colour, and a marker's corners and turn: the lines differ in shape as well.
_STYLES = (
    (BLUE, 24, 0.0),
    ("#ff9478", 4, pi / 4),
    (PAPER, 3, 0.0),
    ("#5fd6a8", 4, 0.0),
    ("#d8a0f0", 3, pi),
    ("#f0e45c", 5, 0.0),
    ("#9ca8ff", 3, pi / 2),
    ("#ffb0cc", 3, -pi / 2),
)


def gap_chart(gaps: Mapping[str, Gaps]) -> Picture | None:
    """Chart each name's (round, gap) pairs, naming those who came closest. None if there are none."""
    lines = {name: sorted(points) for name, points in gaps.items() if points}
    if not lines:
        return None
    names = sorted(lines, key=lambda name: (min(gap for _, gap in lines[name]), lines[name][-1][1]))
    axes = _Axes([point for points in lines.values() for point in points])
    image = Image.new("RGB", (WIDTH, _HEIGHT), PANEL)
    named = names[: len(_STYLES)]
    aside = "feet behind the quarry" + (
        f" · closest {len(named)} of {len(names)} named" if names != named else ""
    )
    plotted = {name: [axes.at(*point) for point in lines[name]] for name in names}
    _plot(image, axes, list(plotted.values()))
    axes.label(image)
    paint_heading(image, "Gaps by round", aside)
    tokens = deal(names)
    _name_lines(image, [(tokens[name].caption, plotted[name][-1][1]) for name in named])
    entries = [
        _in_words(name if tokens[name].name else f"{name} ({tokens[name].caption})", lines[name])
        for name in names
    ]
    return Picture(png(image), fit(["Chart of each pursuer's gap by round."], entries))


class _Axes:
    """Rounds across and feet up, with the quarry along the bottom."""

    def __init__(self, points: Gaps) -> None:
        rounds, widest = [number for number, _ in points], max(10, *(gap for _, gap in points))
        self._first, self._last = min(rounds), max(*rounds, min(rounds) + 1)
        self._step = round_step(widest, 6)
        self._widest = ceil(widest / self._step) * self._step

    def at(self, number: int, gap: int) -> Point:
        """Where a round's gap is drawn."""
        across = (number - self._first) / (self._last - self._first)
        return _LEFT + 14 + across * (_RIGHT - _LEFT - 28), _BOTTOM - max(0, gap) / self._widest * (
            _BOTTOM - _TOP
        )

    def levels(self) -> list[tuple[int, float]]:
        """Each line of the grid: its gap, and how far down it is."""
        return [(gap, self.at(self._first, gap)[1]) for gap in range(0, self._widest + 1, self._step)]

    def label(self, image: Image.Image) -> None:
        """Write the numbers along both axes."""
        for gap, y in self.levels():
            write(image, str(gap or "quarry"), _LEFT - 8, y, SMALL, MUTED if gap else AMBER, RIGHT)
        for number in range(self._first, self._last + 1, round_step(self._last - self._first, 10)):
            write(image, str(number), self.at(number, 0)[0], _BOTTOM + 30, SMALL, MUTED, CENTRE)
        write(image, "round", _LEFT - 8, _BOTTOM + 30, SMALL, MUTED, RIGHT)


def _plot(image: Image.Image, axes: _Axes, lines: list[list[Point]]) -> None:
    # Lines that run together are nudged apart, so that none hides another.
    count = min(len(lines), len(_STYLES))
    named = [[(x, y + (n - (count - 1) / 2) * 1.5) for x, y in line] for n, line in enumerate(lines[:count])]
    pen = Pen(_RIGHT, _HEIGHT, zoom=2, paper=PANEL)
    for gap, y in axes.levels():
        pen.line(RULE if gap else AMBER, 2 if gap else 4, (_LEFT, y), (_RIGHT, y))
    for line in lines[count:]:
        pen.line("#565c84", 1.5, *line)
    for style, line in reversed(list(enumerate(named))):
        pen.line(_STYLES[style][0], 3.5, *line)
    image.paste(pen.done())
    for style, line in reversed(list(enumerate(named))):
        for x, y in line[:: -ceil(len(line) / 16)]:
            stamp(image, _marker(style), x - 12, y - 12)


def _name_lines(image: Image.Image, ends: list[tuple[str, float]]) -> None:
    """Write each name level with the end of its line, or as near as the others allow."""
    floor: float = _BOTTOM + _LABEL
    for rank, (style, (name, y)) in enumerate(sorted(enumerate(ends), key=lambda end: -end[1][1])):
        floor = min(floor - _LABEL, max(y, _TOP + (len(ends) - 1 - rank) * _LABEL))
        stamp(image, _marker(style), _RIGHT + 10, floor - 12)
        write(image, shorten(name, BODY, WIDTH - _RIGHT - 48), _RIGHT + 38, floor, BODY, _STYLES[style][0])


@cache
def _marker(style: int) -> Image.Image:
    colour, corners, turn = _STYLES[style]
    pen, angles = Pen(24, 24), [turn + 2 * pi * corner / corners for corner in range(corners)]
    size = 6.5 + 9 / corners
    for shade, radius in ((PANEL, size + 2.5), (colour, size)):
        pen.shape(shade, *((12 + radius * sin(angle), 12 - radius * cos(angle)) for angle in angles))
    return pen.done()


def _in_words(name: str, points: Gaps) -> str:
    (first, start), (last, end) = points[0], points[-1]
    when, closest = min(points, key=lambda point: point[1])
    between = f" closest {closest} ft in round {when}," if closest < min(start, end) else ""
    return f"{name}: {start} ft in round {first},{between} {end} ft in round {last}."
