"""A backdrop for each place. Its colours are muted, by day too, so that the runners stand out."""

from collections.abc import Callable
from functools import cache, partial
from random import Random

from msgspec import Struct
from PIL import Image

from bot.render.pictures import scenery
from bot.render.pictures.canvas import INK, WIDTH, Pen, in_few_colours, mix
from bot.render.pictures.scenery import HEIGHT
from bot.render.pictures.sketch import INDOORS, Place

_CLOTH = ("#a8485a", "#3f7f8c", "#b0803c", "#6b5aa0")
_WASHING = ("#8f88a8", "#a07078", "#66809c")


class _Light(Struct, frozen=True):
    """The colours of a place, from the top of the sky down to the ground."""

    top: str
    low: str
    near: str
    ground: str
    night: bool = True

    def haze(self, distance: float) -> str:
        """The colour of something this far towards the horizon."""
        return mix(self.near, self.low, distance)


_Painter = Callable[[Pen, Random, _Light], None]


def backdrop(place: Place, height: int, *, night: bool) -> Image.Image:
    """A fresh copy of the lowest part of a place's backdrop."""
    return _whole(place, night or place in INDOORS).crop((0, HEIGHT - height, WIDTH, HEIGHT)).convert("RGB")


@cache
def _whole(place: Place, night: bool) -> Image.Image:
    """Kept at a byte for each pixel, which is 9 MB for all of them."""
    dark, painter = _PLACES[place]
    light = dark if night else _Light(*_BY_DAY[place], night=False)
    pen = Pen(WIDTH, HEIGHT, zoom=2, paper=light.top)
    scenery.sky(pen, light.top, light.low)
    painter(pen, Random(place.name), light)
    scenery.verge(pen, light.ground)
    return in_few_colours(pen.done())


def _sun_or_moon(pen: Pen, rng: Random, light: _Light, x: int, y: int, radius: int, colour: str) -> None:
    if light.night:
        scenery.moon(pen, rng, x, y, radius, colour)
    else:
        scenery.sun(pen, rng, x, mix(light.top, "#ffffff", 0.6))


def _far_city(pen: Pen, rng: Random, light: _Light, cap: str = "spire", height: int = 120) -> None:
    _sun_or_moon(pen, rng, light, 726, 44, 24, "#f3e3c3")
    scenery.towers(pen, rng, light.haze(0.2), height + 60, cap, 190)
    scenery.houses(pen, rng, light.haze(0.2), height)


def _narrow(pen: Pen, rng: Random, light: _Light) -> None:
    _far_city(pen, rng, light, height=200)
    scenery.houses(pen, rng, light.near, 240, lit=0.3, night=light.night)
    scenery.bunting(pen, rng, _WASHING, 190, pennants=False)


def _average(pen: Pen, rng: Random, light: _Light) -> None:
    _far_city(pen, rng, light, height=140)
    scenery.houses(pen, rng, light.near, 150, apart=30, lit=0.45, night=light.night)


def _wide(pen: Pen, rng: Random, light: _Light) -> None:
    _far_city(pen, rng, light, "dome", 100)
    scenery.houses(pen, rng, light.haze(0.12), 62)
    scenery.lamps(pen, light.ground, 160, night=light.night)


def _open(pen: Pen, rng: Random, light: _Light) -> None:
    _sun_or_moon(pen, rng, light, 610, 160, 52, "#ffe0a8")
    scenery.hills(pen, rng, light.haze(0.5), 118, 22)
    scenery.pines(pen, rng, light.haze(0.25), 150, 170)
    scenery.hills(pen, rng, light.haze(0.25), 78, 16)
    scenery.hills(pen, rng, light.near, 46, 12)


def _market(pen: Pen, rng: Random, light: _Light) -> None:
    _far_city(pen, rng, light, "dome", 150)
    scenery.houses(pen, rng, light.haze(0.15), 130)
    scenery.stalls(pen, rng, _CLOTH, mix(light.near, INK, 0.5))
    scenery.bunting(pen, rng, _CLOTH, 262, pennants=True)


def _forest(pen: Pen, rng: Random, light: _Light) -> None:
    _sun_or_moon(pen, rng, light, 600, 70, 32, "#e9f0d0")
    scenery.pines(pen, rng, light.haze(0.55), 190, 40)
    scenery.hills(pen, rng, light.haze(0.4), 60, 8)
    scenery.pines(pen, rng, light.haze(0.28), 220, 80)
    scenery.hills(pen, rng, light.haze(0.15), 26, 6)
    scenery.pines(pen, rng, light.near, 310, 210)


def _dunes(pen: Pen, rng: Random, light: _Light) -> None:
    _sun_or_moon(pen, rng, light, 560, 140, 66, "#ffe2a6")
    for distance, height in ((0.6, 126), (0.3, 88), (0, 48)):
        scenery.hills(pen, rng, light.haze(distance), height, 22)


def _alleys(pen: Pen, rng: Random, light: _Light) -> None:
    _narrow(pen, rng, light)
    scenery.masonry(pen, rng, light.haze(0.14), 96)


def _sewer(pen: Pen, rng: Random, light: _Light) -> None:
    scenery.masonry(pen, rng, light.near, 312)
    scenery.arches(pen, light.low, light.top, 190, 266)
    pen.box(light.ground, 0, 34, WIDTH, 16)
    for x in range(66, WIDTH, 133):
        pen.box(light.low, x, 30, 10, 24, 2)


def _glacier(pen: Pen, rng: Random, light: _Light) -> None:
    _sun_or_moon(pen, rng, light, 680, 56, 26, "#eef6ff")
    scenery.peaks(pen, rng, light.haze(0.45), "#c4dcee", 230)
    scenery.peaks(pen, rng, light.near, light.haze(0.5), 120)
    scenery.hills(pen, rng, light.haze(0.2), 22, 6)


def _burning(pen: Pen, _rng: Random, light: _Light) -> None:
    scenery.beams(pen, light.near, "#a8482c")


_PLACES: dict[Place, tuple[_Light, _Painter]] = {
    Place.NARROW: (_Light("#232456", "#b8647c", "#3d3358", "#26223c"), _narrow),
    Place.AVERAGE: (_Light("#232a60", "#e08670", "#40365c", "#26223c"), _average),
    Place.WIDE: (_Light("#23306c", "#f09c70", "#3c3660", "#26243f"), _wide),
    Place.OPEN: (_Light("#263a70", "#f2a877", "#2c4650", "#1f3436"), _open),
    Place.MARKET: (_Light("#32265c", "#ee9068", "#44304f", "#2e2238"), _market),
    Place.FOREST: (_Light("#14304a", "#7fb89a", "#14312f", "#22302a"), _forest),
    Place.DUNES: (_Light("#3a2a66", "#f8a05c", "#6e3c40", "#4c2c34"), _dunes),
    Place.ALLEYS: (_Light("#161c40", "#6678a8", "#2c3050", "#1f2238"), _alleys),
    Place.SEWER: (_Light("#0e181c", "#4c6660", "#2e4444", "#1c2a2c"), _sewer),
    Place.GLACIER: (_Light("#142050", "#8cc4dc", "#2c4c7c", "#35587f"), _glacier),
    Place.BURNING: (_Light("#1e141c", "#7c2c20", "#22141a", "#2c1a1c"), _burning),
    Place.ROOF: (_Light("#1c2458", "#f0906c", "#4c3c68", "#24203a"), _far_city),
    Place.DERELICT: (_Light("#1e2a3c", "#8a9c88", "#3c4a50", "#1f262c"), partial(_far_city, cap="ruin")),
    Place.LOWER: (_Light("#2c2648", "#cc8a62", "#54404c", "#28202c"), partial(_far_city, cap="smoke")),
    Place.MIDDLE: (_Light("#232a60", "#e88a78", "#54406c", "#24203a"), partial(_far_city, cap="spire")),
    Place.UPPER: (_Light("#1a2c68", "#84b0d4", "#3c4c84", "#1e2440"), partial(_far_city, cap="dome")),
    Place.ROYALTY: (_Light("#2e1c60", "#e884a8", "#5c3484", "#261c3e"), partial(_far_city, cap="flag")),
}

_BY_DAY = {  # As in `_Light`. The ground stays dark, for the words that are written on it.
    Place.NARROW: ("#4f86bc", "#d6dcd8", "#96806e", "#4a4038"),
    Place.AVERAGE: ("#4a88c4", "#d8e4e4", "#a08870", "#4a423c"),
    Place.WIDE: ("#4688cc", "#dce8ec", "#8c8880", "#484440"),
    Place.OPEN: ("#4a8ccc", "#dcecec", "#587c48", "#384a2c"),
    Place.MARKET: ("#4c88c0", "#ece0cc", "#9c7c68", "#504034"),
    Place.FOREST: ("#5894b8", "#d4e8cc", "#2c5c40", "#3c4430"),
    Place.DUNES: ("#4890cc", "#f0e0bc", "#b07c4c", "#644428"),
    Place.ALLEYS: ("#5c84ac", "#c4ccd0", "#706c70", "#3c3a40"),
    Place.GLACIER: ("#3c78c0", "#e0eef6", "#7894b4", "#3c5c80"),
    Place.ROOF: ("#4884c4", "#dce4e8", "#7c8ca4", "#44403e"),
    Place.DERELICT: ("#6c8898", "#ccd0c4", "#78847c", "#383c38"),
    Place.LOWER: ("#6088ac", "#dcd4c0", "#8c8480", "#443c36"),
    Place.MIDDLE: ("#4a88c4", "#d8e4e8", "#8090a8", "#44403e"),
    Place.UPPER: ("#4084cc", "#dcecf4", "#849cbc", "#3c424c"),
    Place.ROYALTY: ("#4c7ccc", "#f0e0e4", "#9c90b8", "#463c4c"),
}
