"""The little people, their mounts and their carts, all facing right."""

from functools import cache

from msgspec import Struct
from PIL import Image, ImageFilter, ImageOps

from bot.render.pictures.canvas import AMBER, EMBER, INK, TIMBER, Pen, Point, mix
from bot.render.pictures.sketch import Pose, Role
from bot.render.pictures.tokens import COLOURS

_HIDE = "#c9b8a6"
Stroke = tuple[Point, ...]


class _Body(Struct, frozen=True):
    """A pose: the sprite's size, the head, the spine, the limbs, and a cloak or wings behind them."""

    size: tuple[int, int]
    head: Point
    spine: Stroke
    limbs: tuple[Stroke, ...]
    cloak: Stroke = ()


# fmt: off
_BODIES = {
    Pose.RUNNING: _Body(
        (56, 60), (37, 9), ((33, 19), (27, 34)),
        (((33, 20), (41, 28), (49, 23)), ((32, 19), (22, 21), (17, 28)),
         ((27, 34), (39, 42), (36, 55)), ((27, 34), (20, 46), (7, 48))),
        ((33, 14), (18, 13), (3, 18), (10, 23), (5, 31), (27, 31))),
    Pose.STANDING: _Body(
        (44, 62), (23, 9), ((22, 20), (22, 36)),
        (((23, 20), (30, 29), (37, 27)), ((21, 20), (15, 28), (16, 35)),
         ((22, 36), (28, 46), (29, 57)), ((22, 36), (18, 47), (14, 57))),
        ((21, 14), (12, 22), (4, 46), (22, 42))),
    Pose.PRONE: _Body(
        (66, 28), (53, 15), ((43, 20), (28, 21)),
        (((43, 21), (52, 24), (61, 24)), ((28, 21), (16, 23), (8, 12)), ((28, 22), (5, 23)))),
    Pose.HANGING: _Body(
        (34, 64), (13, 17), ((16, 27), (17, 41)),
        (((18, 27), (24, 16), (25, 4)), ((17, 41), (26, 47), (22, 57)), ((17, 41), (13, 50), (10, 59)))),
    Pose.FLYING: _Body(
        (72, 50), (54, 27), ((44, 33), (28, 37)),
        (((44, 33), (56, 39), (67, 36)), ((28, 37), (16, 38), (5, 35)), ((28, 38), (17, 44), (6, 45))),
        ((46, 31), (41, 13), (14, 2), (19, 12), (11, 13), (20, 21), (15, 24), (31, 34))),
    Pose.RIDING: _Body(
        (92, 80), (50, 9), ((47, 19), (42, 34)),
        (((47, 20), (54, 29), (62, 29)), ((42, 34), (51, 43), (46, 54))),
        ((47, 14), (32, 14), (18, 20), (26, 24), (22, 31), (42, 32))),
    Pose.DRIVING: _Body(
        (176, 76), (79, 9), ((76, 19), (74, 34)),
        (((76, 20), (85, 28), (93, 26)), ((74, 34), (85, 36), (88, 45)))),
    Pose.SEATED: _Body((24, 32), (12, 9), ((11, 20), (11, 32)), (((11, 20), (19, 29)),)),
}
_HORSE_LEGS: tuple[Stroke, ...] = (
    ((60, 50), (74, 56), (72, 68)), ((57, 52), (60, 64), (64, 76)),
    ((29, 50), (20, 62), (7, 67)), ((33, 52), (33, 64), (26, 76)),
    ((24, 41), (14, 38), (5, 45)),
)
_FLAME: Stroke = (
    (0, 0), (-.42, -.1), (-.5, -.34), (-.3, -.66), (-.2, -.48), (-.12, -.76), (.1, -1), (.14, -.72),
    (.3, -.52), (.38, -.66), (.5, -.32), (.4, -.1),
)
# fmt: on


@cache
def figure(pose: Pose, role: Role, mirrored: bool = False) -> Image.Image:
    """A runner in their side's colour, outlined so as to stand out from any backdrop."""
    body, colour = _BODIES[pose], COLOURS[role]
    pen = Pen(*body.size)
    if pose is Pose.RIDING:
        _horse(pen, 0, 0)
    if pose is Pose.DRIVING:
        _cart(pen)
    if body.cloak:
        pen.shape(mix(colour, INK, 0.15 if pose is Pose.FLYING else 0.38), *body.cloak)
    for limb in body.limbs:
        pen.line(colour, 5.5, *limb)
    pen.line(colour, 10, *body.spine)
    pen.oval(colour, *body.head, 6.5)
    sprite = pen.done()
    outlined = Image.new("RGBA", sprite.size, INK)
    outlined.putalpha(sprite.getchannel("A").filter(ImageFilter.MaxFilter(5)))
    outlined.alpha_composite(sprite)
    return ImageOps.mirror(outlined) if mirrored else outlined


def flame(pen: Pen, x: float, y: float, width: float, height: float, colours: tuple[str, ...]) -> None:
    """A tongue of fire standing on a point, each colour inside the last."""
    for layer, colour in enumerate(colours):
        share = 1 - layer / (len(colours) + 0.3)
        pen.shape(colour, *((x + dx * width * share, y + dy * height * share) for dx, dy in _FLAME))


@cache
def blaze() -> Image.Image:
    """The fire on someone who is burning."""
    pen = Pen(64, 84)
    flame(pen, 32, 84, 64, 84, (INK,))
    flame(pen, 32, 82, 56, 75, ("#ffe08a", AMBER, EMBER))
    return pen.done()


def _horse(pen: Pen, x: float, y: float) -> None:
    for leg in _HORSE_LEGS:
        pen.line(_HIDE, 4.5, *((x + dx, y + dy) for dx, dy in leg))
    pen.line(_HIDE, 19, (x + 31, y + 46), (x + 57, y + 46))
    pen.line(_HIDE, 12, (x + 60, y + 43), (x + 72, y + 26))
    pen.line(_HIDE, 8, (x + 73, y + 24), (x + 85, y + 33))
    pen.shape(_HIDE, (x + 68, y + 23), (x + 70, y + 14), (x + 76, y + 22))


def _cart(pen: Pen) -> None:
    _horse(pen, 85, -4)
    pen.line(TIMBER, 2, (93, 26), (156, 26))
    pen.line("#8a5a33", 3, (86, 48), (140, 43))
    pen.shape("#a8733f", (3, 33), (69, 33), (71, 39), (92, 39), (90, 54), (7, 54))
    for x in (22, 70):
        pen.oval(TIMBER, x, 60, 14)
        pen.oval(INK, x, 60, 10.5)
        for dx, dy in ((11, 0), (5.5, 9.5), (-5.5, 9.5)):
            pen.line(TIMBER, 2, (x - dx, 60 - dy), (x + dx, 60 + dy))
