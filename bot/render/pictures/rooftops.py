"""Buildings in profile: a skyline to run across, and the one roof of a duel."""

from functools import lru_cache
from itertools import pairwise, product
from zlib import crc32

from PIL import Image

from bot.render.pictures.canvas import CLEAR, EMBER, INK, MUTED, PAPER, WIDTH, Pen, fill, mix, stamp
from bot.render.pictures.crossings import crossing_label, paint_crossing
from bot.render.pictures.footing import Footing, caption, placed
from bot.render.pictures.lettering import CENTRE, SMALL, write
from bot.render.pictures.routes import paint_obstacle
from bot.render.pictures.scale import Scale, round_step
from bot.render.pictures.scenery import VERGE
from bot.render.pictures.sketch import Building, Place, Pose, Role, Roof, Runner, Skyline
from rules.core.bounds import MAX_STOREYS

LOOK_AHEAD = 110
"""Feet shown beyond whoever is in front: always as far as the next alley."""

_TILES = "#8c4448"
_STYLES = {  # The wall, the cornice, and how many windows in ten are lit.
    Place.ROOF: ("#2a2340", "#c08078", 4),
    Place.DERELICT: ("#20262c", "#7c8880", 1),
    Place.LOWER: ("#30222a", "#a8785c", 3),
    Place.MIDDLE: ("#2a2340", "#c08078", 4),
    Place.UPPER: ("#1f284a", "#b4c0dc", 5),
    Place.ROYALTY: ("#2c1e4c", "#dcb468", 7),
}
_WALLS_BY_DAY = {
    Place.ROOF: "#80604e",
    Place.DERELICT: "#4e524c",
    Place.LOWER: "#644c3c",
    Place.MIDDLE: "#80604e",
    Place.UPPER: "#687084",
    Place.ROYALTY: "#786084",
}


def paint_skyline(lane: Image.Image, skyline: Skyline, *, night: bool) -> list[Footing]:
    """Draw the roofs from the last runner to the alley beyond the first; with no runners, all of them."""
    runners, ground = placed(skyline.runners), lane.height - VERGE
    start, end = _window(skyline, [at for _, at in runners])
    scale = Scale(start, end, ((alley.start, alley.end) for alley in skyline.alleys), 60)
    shown = [b for b in skyline.buildings if scale(b.end) > 0 and scale(b.start) < WIDTH]
    headroom = max(98, ground * 4 // 9)
    storey = max(5, min(48, (ground - headroom) // max([1, *(b.storeys for b in shown)])))
    tops = {building: ground - building.storeys * storey for building in shown}
    for building in shown:
        _building(
            lane,
            building,
            max(-30, scale(building.start)),
            min(WIDTH + 30, scale(building.end)),
            storey,
            night=night,
        )
    captions = []
    for near, far in pairwise(shown):
        for alley in (alley for alley in skyline.alleys if alley.start == near.end):
            paint_crossing(lane, alley, (scale(alley.start), tops[near]), (scale(alley.end), tops[far]))
            middle = (scale(alley.start) + scale(alley.end)) / 2
            captions.append((middle, crossing_label(alley)))
    for heap, under in product(skyline.debris, shown):
        if under.start <= heap.start < under.end:
            paint_obstacle(lane, heap, scale, tops[under])
    caption(lane, reversed(captions))
    behind = [at for runner, at in runners if runner.role is Role.PURSUER and not runner.below]
    return [_footing(runner, at, scale, tops, ground, behind) for runner, at in runners]


def paint_roof(lane: Image.Image, roof: Roof, *, night: bool) -> list[Footing]:
    """Draw a roof with its edge on the right, and the feet from that edge along its eaves."""
    runners, ground = placed(roof.runners), lane.height - VERGE
    depth = max([20, *(at for runner, at in runners if not runner.below)])
    edge, eaves, rise = 610, ground - 78, 0.19 if roof.sloped else 0
    per_foot = (edge - 110) / depth
    _building(lane, Building(0, 0, 1, Place.ROOF), -20, edge - 14, 34, night=night)
    stamp(lane, _tiles(edge, round(edge * rise)), 0, eaves - round(edge * rise))
    fill(lane, INK, 0, eaves + 12, edge - 14, 34)
    marks = [(edge - feet * per_foot, feet) for feet in range(0, depth + 1, max(5, round_step(depth, 5)))]
    for x, feet in marks:
        fill(lane, PAPER, x - 2, eaves + 2, 2, 14)
        write(lane, f"{feet} ft" if feet else "edge", min(x, edge - 42), eaves + 30, SMALL, PAPER, CENTRE)
    for y in range(eaves + 6, ground, 12):
        fill(lane, EMBER, edge + 12, y, 3, 7)
    caption(lane, [(edge + 14, f"{roof.height}-ft drop")], MUTED)
    middle = sum(at for _, at in runners) / max(1, len(runners))
    footings = []
    for runner, at in runners:
        x = min(edge, round(edge - at * per_foot) + 22)
        if runner.below:
            footings.append(Footing(runner, WIDTH - 40, ground + 2, edge + 20))
        else:
            x = edge + 30 if runner.pose is Pose.HANGING else x
            footings.append(
                Footing(runner, x, round(eaves - max(0, edge - x + 22) * rise) + 2, 0, rise, at < middle)
            )
    return footings


def _window(skyline: Skyline, positions: list[int]) -> tuple[int, int]:
    if not positions:
        return skyline.alleys[0].start - 20, skyline.alleys[-1].end + 20
    ahead = next((alley.end + 10 for alley in skyline.alleys if alley.start >= max(positions)), 0)
    return min(positions) - 22, max(ahead, max(positions) + 30, min(positions) + LOOK_AHEAD)


def _footing(
    runner: Runner, at: int, scale: Scale, tops: dict[Building, int], ground: int, pursuers: list[int]
) -> Footing:
    if runner.below or not tops:
        return Footing(runner, scale(at), ground + 2)
    under = next((building for building in reversed(tops) if building.start <= at), next(iter(tops)))
    left, right = scale(under.start), scale(under.end)
    if runner.pose is Pose.HANGING:
        edge = right + 30 if at - under.start > under.end - at else left + 4
        return Footing(runner, edge, tops[under] + 2, mirrored=edge > right)
    # Whoever is at the quarry's heels needs roof to stand on too.
    followed = runner.role is Role.QUARRY and any(under.start <= other <= at for other in pursuers)
    return Footing(
        runner, min(max(scale(at), left + (92 if followed else 44)), right + 4), tops[under] + 2, left - 8
    )


def _building(
    lane: Image.Image, building: Building, left: int, right: int, storey: int, *, night: bool
) -> None:
    wall, cornice, lit = _STYLES[building.district]
    wall = wall if night else _WALLS_BY_DAY[building.district]
    ground, width = lane.height - VERGE, right - left
    top = ground - building.storeys * storey
    fill(lane, wall, left, top, width, ground - top)
    shade = mix(wall, cornice, 0.16) if night else mix(wall, INK, 0.45)
    glow = mix(wall, "#f0b060" if night else "#a8c8e0", 0.55)
    for side in (left, right - 2):
        fill(lane, mix(wall, cornice, 0.5), side, top, 2, ground - top)
    fill(lane, shade, left + width * 0.3, top - 16, 11, 16)
    fill(lane, cornice, left + width * 0.3 - 2, top - 19, 15, 3)
    bays = max(1, width // 40)
    for floor in range(min(building.storeys, MAX_STOREYS)):
        y = ground - (floor + 1) * storey
        for bay in range(bays):
            glass = glow if crc32(f"{building.storeys} {floor} {bay}".encode()) % 10 < lit else shade
            fill(lane, glass, left + (bay + 0.5) * width / bays - 6, y + storey * 0.33, 12, storey * 0.45)
    fill(lane, _TILES if building.sloped else cornice, left - 2, top, width + 4, 12 if building.sloped else 5)


@lru_cache(2)
def _tiles(width: int, rise: int) -> Image.Image:
    pen = Pen(width, rise + 14, zoom=2)
    pen.shape(mix(_TILES, INK, 0.45), (0, 0), (width, rise), (width, rise + 12), (0, rise + 12))
    for course, y in enumerate(range(rise, -14, -14)):
        for x in range(-13 * (course % 2), width, 26):
            pen.box(mix(_TILES, INK, 0.1 * ((x // 26 + course) % 3)), x, y - 2, 24, 12, 4)
    pen.shape(CLEAR, (0, -1), (width, -1), (width, rise))
    pen.line("#e0a088", 4, (0, 1), (width - 2, rise + 1))
    return pen.done()
