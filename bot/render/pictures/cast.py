"""Puts the runners on a lane."""

from itertools import accumulate

from msgspec import Struct
from PIL import Image

from bot.render.pictures.canvas import stamp
from bot.render.pictures.figures import blaze, figure
from bot.render.pictures.footing import Footing
from bot.render.pictures.sketch import Pose, Role, Runner
from bot.render.pictures.tokens import TAG_HEIGHT

FEW = 10
"""The most runners that a lane shows one by one."""

_MOST_FIGURES = 4
_LIFT = {Pose.FLYING: -64, Pose.HANGING: 58}


class Head(Struct, frozen=True):
    """The top of a runner as drawn."""

    runner: Runner
    x: int
    y: int
    feet: int


Knot = list[Head]


def paint_figures(lane: Image.Image, footings: list[Footing]) -> list[Knot]:
    """Draw everyone, and return them in knots of those who stand together."""
    reach, pitch = (26, 24) if len(footings) <= FEW else (60, 9)
    knots: list[list[Footing]] = []
    carts = {footing.runner.name for footing in footings if footing.runner.pose is Pose.DRIVING}
    afoot = (footing for footing in footings if footing.runner.driver not in carts)
    for footing in sorted(afoot, key=lambda f: (f.runner.role.value, -f.x)):
        knot = next(
            (knot for knot in knots if _alike(knot[0], footing) and knot[0].x - footing.x < reach), None
        )
        if knot is None:
            knots.append([footing])
        else:
            knot.append(footing)
    quarry = [knot for knot in knots if knot[0].runner.role is Role.QUARRY]
    drawn = [_paint_knot(lane, knot, _clear_of(quarry, knot[0], pitch), pitch) for knot in reversed(knots)]
    seated = [footing.runner for footing in footings if footing.runner.driver in carts]
    drivers = (head for knot in drawn for head in knot if head.runner.pose is Pose.DRIVING)
    return [*reversed(drawn), *filter(None, (_paint_passengers(lane, driver, seated) for driver in drivers))]


def _paint_passengers(lane: Image.Image, driver: Head, seated: list[Runner]) -> Knot:
    aboard = [runner for runner in seated if runner.driver == driver.runner.name]
    seats = [driver.x - 25 - 20 * min(seat, 2) for seat in range(len(aboard))]
    for runner, x in zip(aboard[:3], seats, strict=False):
        stamp(lane, figure(Pose.SEATED, runner.role), x - 12, driver.y + 2)
    return [Head(runner, x, driver.y, driver.feet) for runner, x in zip(aboard, seats, strict=True)]


def _clear_of(quarry: list[list[Footing]], front: Footing, pitch: int) -> int:
    """Where a knot's front is drawn: pursuers in contact step back, or the quarry would hide them."""
    for knot in quarry:
        length = figure(knot[0].runner.pose, Role.QUARRY).width
        rear = knot[0].x - length + 20 - pitch * (min(len(knot), _MOST_FIGURES) - 1)
        if (
            front.runner.role is Role.PURSUER
            and abs(knot[0].y - front.y) < 30
            and rear < front.x <= knot[0].x
        ):
            return rear
    return front.x


def _alike(first: Footing, other: Footing) -> bool:
    one, two = first.runner, other.runner
    return one.role is two.role and abs(first.y - other.y) < 8 and _LIFT.get(one.pose) == _LIFT.get(two.pose)


def _paint_knot(lane: Image.Image, knot: list[Footing], nose: int, pitch: int) -> Knot:
    """Draw a few of a knot, one behind another. A squad shows as several."""
    front = knot[0]
    drawn = [*knot, *(f for f in knot for _ in range(min(2, f.runner.count - 1)))][:_MOST_FIGURES]
    pitch = min(pitch if len(knot) > 1 else 12, max(18, nose - front.back - 56) // max(1, len(drawn) - 1))
    # Whoever follows a horse or a cart starts from its tail.
    steps = (pitch + max(0, figure(f.runner.pose, f.runner.role).width - 66) for f in drawn[:-1])
    heads = []
    for back, footing in reversed(list(zip(accumulate(steps, initial=0), drawn, strict=True))):
        runner = footing.runner
        sprite = figure(runner.pose, runner.role, footing.mirrored)
        x = max(0, nose - back - sprite.width)
        y = max(
            TAG_HEIGHT + 4, round(front.y - back * front.rise) - sprite.height + _LIFT.get(runner.pose, 0)
        )
        if runner.burning:
            stamp(
                lane, blaze(), x + (sprite.width - blaze().width) / 2, y + sprite.height - blaze().height - 4
            )
        stamp(lane, sprite, x, y)
        heads.append(
            (x + (79 if runner.pose is Pose.DRIVING else sprite.width * 4 // 7), y, y + sprite.height)
        )
    top = min(y for _, y, _ in heads)
    heads = [(x, top, feet) for x, _, feet in reversed(heads)]
    return [Head(footing.runner, *heads[min(n, len(heads) - 1)]) for n, footing in enumerate(knot)]
