"""Crowd, flames and water, laid over any lane."""

from functools import cache
from math import pi, sin
from random import Random

from PIL import Image

from bot.render.pictures.canvas import AMBER, EMBER, INK, WIDTH, Pen, mix, stamp
from bot.render.pictures.figures import flame
from bot.render.pictures.scenery import VERGE
from bot.render.pictures.sketch import Hazards

_TILE = 200
_CLOTHES = ("#8a6f8f", "#6f7396", "#96706c", "#6b8088")
_CROWD_SPACING = {1: 100, 2: 40, 3: 25, 4: 17}


def lay_flames(lane: Image.Image, hazards: Hazards) -> None:
    """Draw the fire and its smoke, behind everything else."""
    if hazards.flames:
        _repeat(lane, _smoke(), 0)
        _repeat(lane, _flames(), lane.height - VERGE - _flames().height)


def lay_crowd(lane: Image.Image, hazards: Hazards) -> None:
    """Draw the townsfolk."""
    if hazards.crowd:
        people = _crowd(hazards.crowd, hazards.panic)
        _repeat(lane, people, lane.height - VERGE - people.height)


def lay_water(lane: Image.Image, hazards: Hazards) -> None:
    """Draw the water that the runners wade in."""
    if hazards.water:
        tile = _water(14 if hazards.water == 1 else 38)
        _repeat(lane, tile, lane.height - VERGE + 4 - tile.height)


def _repeat(lane: Image.Image, tile: Image.Image, y: int) -> None:
    for x in range(0, WIDTH, tile.width):
        stamp(lane, tile, x, y)


@cache
def _crowd(density: int, panic: bool) -> Image.Image:
    """A tile of townsfolk, who throw up their arms in a panic."""
    pen, rng, spacing = Pen(_TILE, 72, zoom=2), Random(density), _CROWD_SPACING[density]
    for shade, head in ((0.5, 17), (0.2, 26)):
        for step in range(0, _TILE, spacing):
            x, y = step + rng.uniform(0, spacing), head + rng.uniform(-3, 4)
            colour, lean = mix(rng.choice(_CLOTHES), INK, shade), rng.uniform(-6, 6) if panic else 0
            for wrap in (-_TILE, 0, _TILE):
                townsman(pen, colour, x + wrap, y, lean, panic)
    return pen.done()


def townsman(pen: Pen, colour: str, x: float, y: float, lean: float = 0, panic: bool = False) -> None:
    """One of a crowd, from the middle of the head down to the foot of the sheet."""
    pen.oval(colour, x + lean, y, 6)
    pen.line(colour, 15, (x + lean, y + 15), (x, y + 28))
    for side in (-1, 1):
        pen.line(colour, 5, (x + side * 4, y + 30), (x + side * (9 if panic else 4), y + 60))
        if panic:
            pen.line(
                colour, 4, (x + lean, y + 14), (x + lean + side * 12, y + 4), (x + lean + side * 13, y - 10)
            )


@cache
def _water(depth: int) -> Image.Image:
    """A tile of murky water that can be seen into."""
    pen = Pen(_TILE, depth + 8, zoom=2)
    surface = [(x, 4 + 2.5 * sin(x * pi / 20)) for x in range(0, _TILE + 1, 4)]
    pen.shape("#2f8a80b4", (0, depth + 8), *surface, (_TILE, depth + 8))
    pen.line("#9adcc8", 2, *surface)
    return pen.done()


@cache
def _flames() -> Image.Image:
    pen, rng = Pen(_TILE, 130, zoom=2), Random(1)
    rows = (
        (130, 67, ("#8c2820", "#ac3822")),
        (58, 50, ("#c84424", mix(EMBER, INK, 0.1), mix(AMBER, EMBER, 0.5))),
    )
    for height, spacing, colours in rows:
        for step in range(0, _TILE, spacing):
            x, tall = step + rng.uniform(0, spacing / 2), height * rng.uniform(0.55, 1)
            for wrap in (-_TILE, 0, _TILE):
                flame(pen, x + wrap, 134, tall * 0.7, tall, colours)
    return pen.done()


@cache
def _smoke() -> Image.Image:
    pen, rng = Pen(_TILE, 64, zoom=2), Random(2)
    for colour, low in (("#50444ca0", 26), ("#2c242ce0", 2)):
        for x in range(0, _TILE, 40):
            radius = rng.uniform(22, 36)
            for wrap in (-_TILE, 0, _TILE):
                pen.oval(colour, x + wrap, low, radius * 1.3, radius)
    return pen.done()
