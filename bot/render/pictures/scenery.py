"""The pieces that backdrops are made of. Each is drawn right across the picture, standing on the ground."""

from math import sin
from random import Random

from bot.render.pictures.canvas import INK, WIDTH, Pen, mix

HEIGHT = 340
VERGE = 44
"""The strip of ground under everyone's feet, where distances and obstacles are written."""
GROUND = HEIGHT - VERGE

_LAMPLIGHT = "#f0b060"


def sky(pen: Pen, top: str, low: str) -> None:
    """The sky in flat bands, which keep the file small."""
    bands = 16
    for band in range(bands):
        pen.box(mix(top, low, (band / (bands - 1)) ** 1.3), 0, GROUND * band / bands, WIDTH, GROUND)


def moon(pen: Pen, rng: Random, x: int, y: int, radius: int, colour: str) -> None:
    """A moon or a low sun, and the first stars."""
    for _ in range(26):
        pen.oval("#b9b6d8", rng.uniform(0, WIDTH), rng.uniform(0, 110), rng.uniform(0.6, 1.4))
    pen.oval(colour, x, y, radius)


def sun(pen: Pen, rng: Random, x: int, cloud: str) -> None:
    """A high sun, and a few clouds."""
    pen.oval("#fff6d8", x, 44, 24)
    for step in range(70, x - 120, 210):
        left, y, wide = step + rng.uniform(-40, 20), rng.uniform(30, 76), rng.uniform(70, 110)
        pen.box(cloud, left, y, wide, 16, 8)
        pen.oval(cloud, left + wide * 0.36, y + 2, 17, 13)
        pen.oval(cloud, left + wide * 0.6, y + 4, 14, 10)


def hills(pen: Pen, rng: Random, colour: str, height: int, swell: int) -> None:
    """A rolling horizon."""
    phase, length = rng.uniform(0, 6), rng.uniform(70, 110)
    ridge = [
        (x, GROUND - height - swell * (sin(x / length + phase) + 0.35 * sin(x / length * 2.1 + phase)))
        for x in range(0, WIDTH + 1, 8)
    ]
    pen.shape(colour, (0, GROUND), *ridge, (WIDTH, GROUND))


def peaks(pen: Pen, rng: Random, colour: str, snow: str, height: int) -> None:
    """Mountains, lit from the left."""
    for step in rng.sample(range(0, WIDTH + 130, 130), 8):
        x, tall = step + rng.uniform(-30, 30), height * rng.uniform(0.65, 1)
        top = GROUND - tall
        pen.shape(colour, (x - tall, GROUND), (x, top), (x + tall, GROUND))
        facet = (-0.4, 0.4), (-0.2, 0.33), (-0.14, 0.52), (-0.02, 0.3), (0.07, 0.36), (0, 0)
        pen.shape(snow, *((x + dx * tall, top + dy * tall) for dx, dy in facet))


def pines(pen: Pen, rng: Random, colour: str, height: int, spacing: int) -> None:
    """A row of firs."""
    for step in range(0, WIDTH + spacing, spacing):
        x, tall = step + rng.uniform(-0.4, 0.4) * spacing, height * rng.uniform(0.7, 1)
        pen.box(colour, x - tall / 44, GROUND - tall / 2, tall / 22, tall / 2)
        for tier in range(5):
            top, reach = GROUND - tall * (1 - tier * 0.12), tall * (0.08 + tier * 0.035)
            pen.shape(colour, (x, top), (x + reach, top + tall / 4), (x - reach, top + tall / 4))


def houses(
    pen: Pen, rng: Random, colour: str, height: int, apart: int = 0, lit: float = 0, night: bool = True
) -> None:
    """Gabled houses with chimneys. Those with a share of windows `lit` at night show doors and beams too."""
    x = -20.0
    while x < WIDTH:
        wide, tall = rng.uniform(58, 96) if lit else rng.uniform(30, 60), height * rng.uniform(0.65, 1)
        top, wall = GROUND - tall, mix(colour, INK, rng.uniform(0, 0.22) if lit else 0)
        roof = mix(wall, INK, 0.35 if lit else 0)
        pen.box(roof, x + wide * 0.7, top - wide * 0.42, wide / 9, wide * 0.42)
        pen.box(wall, x, top, wide, tall)
        pen.shape(roof, (x - 5, top + 1), (x + wide / 2, top - wide * 0.48), (x + wide + 5, top + 1))
        if lit:
            pen.box(roof, x + wide / 2 - 10, GROUND - 40, 20, 52, 10)
            for y in range(GROUND - 58, round(top) + 34, -42):
                pen.box(roof, x, y, wide, 3)
                for share in (0.28, 0.72):
                    glass = mix(wall, _LAMPLIGHT, 0.6) if rng.random() < lit and night else roof
                    pen.box(glass, x + wide * share - 6, y - 28, 12, 18, 2)
        x += wide + rng.uniform(0, apart)


def towers(pen: Pen, rng: Random, colour: str, height: int, cap: str, spacing: int) -> None:
    """Towers topped by a "spire", a "dome", a "flag", a "ruin" or "smoke"."""
    for step in range(spacing // 2, WIDTH, spacing):
        x, top = step + rng.uniform(-0.3, 0.3) * spacing, GROUND - height * rng.uniform(0.75, 1)
        half = {"smoke": 6, "dome": 30}.get(cap, 16)
        pen.box(colour, x - half, top, half * 2, GROUND - top)
        if cap == "ruin":
            pen.shape(
                colour, (x - 16, top), (x - 16, top - 30), (x - 6, top - 12), (x, top - 20), (x + 16, top)
            )
        elif cap == "smoke":
            for puff in range(4):
                pen.oval(colour, x + puff * puff * 4 + puff * 6, top - 10 - puff * 11, 4 + puff * 3, 3 + puff)
        elif cap == "dome":
            pen.oval(colour, x, top, 27, 30)
            pen.shape(colour, (x - 5, top - 28), (x, top - 52), (x + 5, top - 28))
        else:
            pen.shape(colour, (x - 21, top + 1), (x, top - 56), (x + 21, top + 1))
        if cap == "flag":
            pen.shape(colour, (x - 1, top - 50), (x - 1, top - 76), (x + 22, top - 70), (x + 1, top - 64))


def bunting(pen: Pen, rng: Random, colours: tuple[str, ...], height: int, pennants: bool) -> None:
    """Lines slung across the street, with pennants or washing on them."""
    for start in range(-40, WIDTH, 290):
        top = GROUND - height + rng.uniform(-16, 16)
        cord = [(start + step * 22, top + 26 - 26 * (step / 6 - 1) ** 2) for step in range(13)]
        pen.line(INK, 1.5, *cord)
        for x, y in cord[1:-1]:
            if pennants:
                pen.shape(rng.choice(colours), (x - 8, y), (x + 8, y), (x, y + 18))
            elif rng.random() < 0.6:
                pen.box(rng.choice(colours), x - 8, y, 16, rng.uniform(14, 26))


def stalls(pen: Pen, rng: Random, colours: tuple[str, ...], shade: str) -> None:
    """Market stalls under striped awnings."""
    for number, x in enumerate(range(14, WIDTH, 162)):
        cloth, top = colours[number % len(colours)], GROUND - rng.uniform(104, 116)
        pen.box(shade, x + 4, top + 20, 112, GROUND - top)
        pen.box(mix(shade, "#c09080", 0.2), x + 4, GROUND - 30, 112, 30)
        for stripe in range(8):
            colour, left = cloth if stripe % 2 else mix(cloth, "#e8d8c8", 0.45), x + stripe * 15
            ridge = x + 12 + stripe * 12
            pen.shape(colour, (ridge, top), (ridge + 12, top), (left + 15, top + 26), (left, top + 26))
            pen.oval(colour, left + 7.5, top + 26, 7.5, 7)


def lamps(pen: Pen, colour: str, spacing: int, *, night: bool) -> None:
    """Street lamps."""
    for x in range(spacing // 2, WIDTH, spacing):
        pen.line(colour, 3, (x, GROUND), (x, GROUND - 104))
        pen.shape(
            _LAMPLIGHT if night else "#b8c8d0",
            (x - 8, GROUND - 120),
            (x + 8, GROUND - 120),
            (x + 5, GROUND - 104),
            (x - 5, GROUND - 104),
        )
        pen.shape(colour, (x - 11, GROUND - 119), (x, GROUND - 129), (x + 11, GROUND - 119))


def masonry(pen: Pen, rng: Random, colour: str, height: int) -> None:
    """A wall of rough blocks."""
    pen.box(mix(colour, INK, 0.35), 0, GROUND - height, WIDTH, height)
    for course, y in enumerate(range(GROUND - height, GROUND, 24)):
        for x in range(-26 * (course % 2), WIDTH, 52):
            pen.box(mix(colour, INK, rng.choice((0, 0.1, 0.2))), x, y, 49, 21)


def arches(pen: Pen, rim: str, inside: str, height: int, spacing: int) -> None:
    """Barred archways in a wall."""
    for x in range(spacing // 2, WIDTH, spacing):
        pen.box(rim, x - 66, GROUND - height - 12, 132, height + 90, 66)
        pen.box(inside, x - 54, GROUND - height, 108, height + 66, 54)
        for bar in range(-36, 37, 18):
            pen.line(mix(rim, inside, 0.5), 2, (x + bar, GROUND - height + bar * bar / 95), (x + bar, GROUND))


def beams(pen: Pen, colour: str, glow: str) -> None:
    """The timbers and windows of a hall, seen from inside."""
    pen.box(colour, 0, 46, WIDTH, 16)
    for x in range(0, WIDTH + 1, 200):
        pen.box(colour, x - 9, 0, 18, GROUND)
        pen.line(colour, 10, (x - 56, 56), (x, 112), (x + 56, 56))
        pen.box(colour, x + 70, 96, 60, 82, 6)
        for dx, dy in ((75, 101), (102, 101), (75, 139), (102, 139)):
            pen.box(glow, x + dx, dy, 23, 34)


def verge(pen: Pen, colour: str) -> None:
    """The ground itself."""
    pen.box(colour, 0, GROUND, WIDTH, VERGE)
    pen.box(mix(colour, "#ffffff", 0.22), 0, GROUND, WIDTH, 4)
