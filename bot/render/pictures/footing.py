"""What a lane's painter hands on: where each runner stands, and what to write along the ground."""

from collections.abc import Iterable

from msgspec import Struct
from PIL import Image

from bot.render.pictures.canvas import PAPER, WIDTH
from bot.render.pictures.lettering import SMALL, measure, write
from bot.render.pictures.scenery import VERGE
from bot.render.pictures.sketch import Runner


class Footing(Struct, frozen=True):
    """The pixel under a runner's leading foot. Those who share it queue up behind, as far as `back`.

    Attributes:
        rise: How much the ground climbs for each pixel behind.
    """

    runner: Runner
    x: int
    y: int
    back: int = 0
    rise: float = 0
    mirrored: bool = False


def placed(runners: Iterable[Runner]) -> list[tuple[Runner, int]]:
    """The runners who are drawn, each with where."""
    return [(r, r.at if r.drawn is None else r.drawn) for r in runners if r.at is not None]


def caption(lane: Image.Image, captions: Iterable[tuple[float, str]], colour: str = PAPER) -> None:
    """Write along the ground, the most wanted first, leaving out whatever would run into another."""
    taken: list[tuple[float, float]] = []
    for x, text in captions:
        width = measure(text, SMALL)
        left = min(max(x - width / 2, 6), WIDTH - 6 - width)
        if 0 <= x <= WIDTH and all(left > end + 6 or left + width < start - 6 for start, end in taken):
            taken.append((left, left + width))
            write(lane, text, left, lane.height - VERGE / 2 + 6, SMALL, colour)
