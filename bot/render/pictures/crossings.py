"""Each kind of crossing, drawn from one roof's edge to the next."""

from functools import lru_cache

from PIL import Image

from bot.render.pictures.canvas import CLEAR, EMBER, INK, PAPER, TIMBER, Pen, Point, mix, stamp
from bot.render.pictures.sketch import Alley, Span, State

_PAD, _HEADROOM = 22, 60
_IRON = "#d4d8e8"


def paint_crossing(lane: Image.Image, alley: Alley, near: tuple[int, int], far: tuple[int, int]) -> None:
    """Draw the ways across an alley between the corners of two roofs, a rope above what is there already."""
    for number, way in enumerate(alley.ways):
        if not (number and way[1] is State.BROKEN):
            sprite = _sprite(*way, far[0] - near[0], far[1] - near[1], 24 * number)
            stamp(lane, sprite, near[0] - _PAD, min(near[1], far[1]) - _HEADROOM)


def crossing_label(alley: Alley) -> str:
    """An alley's width, and the ways across it in a word or two."""
    ways = [_condition(*way) for way in alley.ways if way[1] is not State.BROKEN]
    return f"{alley.end - alley.start} ft: {', '.join(ways) or ('broken' if alley.ways else 'jump')}"


def _condition(span: Span, state: State) -> str:
    if state is State.STOWED:
        return "bridge up" if span is Span.BRIDGE else f"loose {span}"
    if state is State.UNSOUND:
        return "dangerous rope" if span is Span.ROPE else "dangerous"
    return span


class _Reach:
    """The line between two roofs' corners."""

    def __init__(self, near: Point, far: Point) -> None:
        self.near, self.far = near, far
        self.length = max(1.0, abs(complex(*far) - complex(*near)))

    def at(self, share: float, down: float = 0) -> Point:
        """The point this share of the way across, and this far below."""
        (x0, y0), (x1, y1) = self.near, self.far
        return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share + down

    def every(self, pixels: int) -> list[float]:
        """Shares of the way across, about this far apart."""
        steps = max(2, round(self.length / pixels))
        return [step / steps for step in range(steps + 1)]


@lru_cache(8)
def _sprite(span: Span, state: State, width: int, drop: int, lift: int) -> Image.Image:
    pen = Pen(width + 2 * _PAD, abs(drop) + 2 * _HEADROOM, zoom=2)
    x, y = _PAD, _HEADROOM + max(0, -drop)
    reach = _Reach((x, y - lift), (x + width, y + drop))
    if lift:
        pen.line(_IRON, 3, (x, y), reach.near)
    if state is State.BROKEN:
        _wreck(pen, reach)
    elif state is State.STOWED:
        raised = _Reach((x + width, y + drop), (x + width - 18, y + drop - 54))
        _PAINTERS[span](pen, raised if span is Span.BRIDGE else _Reach((x - 14, y - 2), (x - 2, y - 48)))
    else:
        _PAINTERS[span](pen, reach)
    if state is State.UNSOUND:
        _warning(pen, *reach.at(0.5, 14))
    return pen.done()


def _planks(pen: Pen, reach: _Reach) -> None:
    for colour, width in ((INK, 9), (TIMBER, 5.5)):
        pen.line(colour, width, reach.at(-0.08, -2), reach.at(0.6, 3))
    for colour, width in ((INK, 9), (mix(TIMBER, PAPER, 0.35), 5.5)):
        pen.line(colour, width, reach.at(0.42, -3), reach.at(1.08, -2))
    pen.line(INK, 2, reach.at(0.5, -7), reach.at(0.52, 7))


def _rope(pen: Pen, reach: _Reach) -> None:
    pen.line(INK, 5, reach.near, reach.far)
    pen.line(TIMBER, 2.5, reach.near, reach.far)
    x, y = reach.far
    pen.line(_IRON, 3, (x - 3, y), (x + 3, y - 9), (x + 11, y - 8), (x + 13, y))


def _clothesline(pen: Pen, reach: _Reach) -> None:
    cord = [reach.at(share, 4 + 36 * share * (1 - share)) for share in reach.every(16)]
    for number, (x, y) in enumerate(cord[1:-1]):
        pen.box((PAPER, "#f09ca8", "#b8d0b0")[number % 3], x - 5.5, y, 11, 20 - number % 2 * 6)
    pen.line(PAPER, 2, *cord)


def _ladder(pen: Pen, reach: _Reach) -> None:
    side = (complex(*reach.far) - complex(*reach.near)) / reach.length * -12j
    rails = [(reach.at(share), reach.at(share, side.imag)) for share in reach.every(11)]
    rungs = [(low, (x + side.real, y)) for low, (x, y) in rails]
    for colour, width in ((INK, 5.5), (TIMBER, 3)):
        for rung in rungs[1:-1]:
            pen.line(colour, width - 0.5, *rung)
        for rail in (0, 1):
            pen.line(colour, width, rungs[0][rail], rungs[-1][rail])


def _stairs(pen: Pen, reach: _Reach) -> None:
    corners = [reach.at(share) for share in reach.every(15)]
    steps: list[Point] = [corners[0]]
    for x, y in corners[1:]:
        last_x, last_y = steps[-1]
        steps += [(last_x, y) if y < last_y else (x, last_y), (x, y)]
    pen.shape("#b8b0bc", *steps, reach.at(1, 14), reach.at(0, 14))
    pen.line(PAPER, 2, *steps)


def _bridge(pen: Pen, reach: _Reach) -> None:
    lean = -12 if reach.far[0] < reach.near[0] else 0
    posts = [(reach.at(share), reach.at(share, -16 - lean)) for share in reach.every(17)]
    rail = [(x - lean, y) for _, (x, y) in posts]
    for (foot, _), top in zip(posts, rail, strict=True):
        pen.line(_IRON, 2, foot, top)
    pen.line(_IRON, 3, rail[0], rail[-1])
    pen.line(INK, 11, reach.at(0, 2), reach.at(1, 2))
    pen.line(TIMBER, 8, reach.at(0, 2), reach.at(1, 2))


def _wreck(pen: Pen, reach: _Reach) -> None:
    for (x, y), way in ((reach.near, 1), (reach.far, -1)):
        for colour, width in ((INK, 8), (TIMBER, 4.5)):
            pen.line(colour, width, (x - way * 6, y - 2), (x + way * 5, y), (x + way * 12, y + 22))
        pen.shape(CLEAR, (x + way * 8, y + 27), (x + way * 11, y + 17), (x + way * 17, y + 26))
    x, y = reach.at(0.5, -6)
    for colour, width in ((INK, 8), (EMBER, 4.5)):
        pen.line(colour, width, (x - 8, y - 8), (x + 8, y + 8))
        pen.line(colour, width, (x - 8, y + 8), (x + 8, y - 8))


def _warning(pen: Pen, x: float, y: float) -> None:
    pen.shape(INK, (x, y - 9), (x + 19, y + 25), (x - 19, y + 25))
    pen.shape(EMBER, (x, y - 4), (x + 15, y + 23), (x - 15, y + 23))
    pen.line(INK, 3, (x, y + 5), (x, y + 13))
    pen.oval(INK, x, y + 19, 1.8)


_PAINTERS = {
    Span.MAKESHIFT: _planks,
    Span.CLOTHESLINE: _clothesline,
    Span.ROPE: _rope,
    Span.LADDER: _ladder,
    Span.STAIRS: _stairs,
    Span.BRIDGE: _bridge,
}
