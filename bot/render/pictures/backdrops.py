"""A backdrop for each place. All are at dusk, so that the runners are the brightest things in them."""

from collections.abc import Callable
from functools import cache, partial
from io import BytesIO
from random import Random

from msgspec import Struct
from PIL import Image

from bot.render.pictures import scenery
from bot.render.pictures.canvas import WIDTH, Pen, mix, png
from bot.render.pictures.scenery import HEIGHT
from bot.render.pictures.sketch import Place

_CLOTH = ("#a8485a", "#3f7f8c", "#b0803c", "#6b5aa0")
_WASHING = ("#8f88a8", "#a07078", "#66809c")


class _Light(Struct, frozen=True):
    """The colours of a place, from the top of the sky down to the ground."""

    top: str
    low: str
    near: str
    ground: str

    def haze(self, distance: float) -> str:
        """The colour of something this far towards the horizon."""
        return mix(self.near, self.low, distance)


_Painter = Callable[[Pen, Random, _Light], None]


def backdrop(place: Place, height: int) -> Image.Image:
    """A fresh copy of the lowest part of a place's backdrop."""
    return Image.open(BytesIO(_whole(place))).crop((0, HEIGHT - height, WIDTH, HEIGHT)).convert("RGB")


@cache
def _whole(place: Place) -> bytes:
    """Kept as a file, which is a twentieth of the size and quick to open."""
    light, painter = _PLACES[place]
    pen = Pen(WIDTH, HEIGHT, zoom=2, paper=light.top)
    scenery.sky(pen, light.top, light.low)
    painter(pen, Random(place.name), light)
    scenery.verge(pen, light.ground)
    return png(pen.done())


def _far_city(pen: Pen, rng: Random, light: _Light, cap: str = "spire", height: int = 120) -> None:
    scenery.moon(pen, rng, 726, 44, 24, "#f3e3c3")
    scenery.towers(pen, rng, light.haze(0.2), height + 60, cap, 190)
    scenery.houses(pen, rng, light.haze(0.2), height)


def _narrow(pen: Pen, rng: Random, light: _Light) -> None:
    _far_city(pen, rng, light, height=200)
    scenery.houses(pen, rng, light.near, 240, lit=0.3)
    scenery.bunting(pen, rng, _WASHING, 190, pennants=False)


def _average(pen: Pen, rng: Random, light: _Light) -> None:
    _far_city(pen, rng, light, height=140)
    scenery.houses(pen, rng, light.near, 150, apart=30, lit=0.45)


def _wide(pen: Pen, rng: Random, light: _Light) -> None:
    _far_city(pen, rng, light, "dome", 100)
    scenery.houses(pen, rng, light.haze(0.12), 62)
    scenery.lamps(pen, light.ground, 160)


def _open(pen: Pen, rng: Random, light: _Light) -> None:
    scenery.moon(pen, rng, 610, 160, 52, "#ffe0a8")
    scenery.hills(pen, rng, light.haze(0.5), 118, 22)
    scenery.pines(pen, rng, light.haze(0.25), 150, 170)
    scenery.hills(pen, rng, light.haze(0.25), 78, 16)
    scenery.hills(pen, rng, light.near, 46, 12)


def _market(pen: Pen, rng: Random, light: _Light) -> None:
    _far_city(pen, rng, light, "dome", 150)
    scenery.houses(pen, rng, light.haze(0.15), 130)
    scenery.stalls(pen, rng, _CLOTH)
    scenery.bunting(pen, rng, _CLOTH, 262, pennants=True)


def _forest(pen: Pen, rng: Random, light: _Light) -> None:
    scenery.moon(pen, rng, 600, 70, 32, "#e9f0d0")
    scenery.pines(pen, rng, light.haze(0.55), 190, 40)
    scenery.hills(pen, rng, light.haze(0.4), 60, 8)
    scenery.pines(pen, rng, light.haze(0.28), 220, 80)
    scenery.hills(pen, rng, light.haze(0.15), 26, 6)
    scenery.pines(pen, rng, light.near, 310, 210)


def _dunes(pen: Pen, rng: Random, light: _Light) -> None:
    scenery.moon(pen, rng, 560, 140, 66, "#ffe2a6")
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
    scenery.moon(pen, rng, 680, 56, 26, "#eef6ff")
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
