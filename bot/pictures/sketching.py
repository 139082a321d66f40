"""From what the players can see of a scene to a sketch of it."""

from collections import defaultdict

from msgspec import structs

from bot.pictures.sketch import Hazards, Moment, Place, Pose, Role, Runner, Sketch, Street
from bot.pictures.surveying import lane_of, place_of
from rules.character import Flight, Health
from rules.chase.chase import RunnerView, Standing
from rules.chase.events import Fate
from rules.chase.pursuit import IN_PLAY, Side
from rules.chase.score import ScoreView
from rules.chase.scores import Streets
from rules.layer import Throng
from rules.route.views import RouteView
from rules.view import Figure, View

_STREETS = {Streets.NARROW: Place.NARROW, Streets.AVERAGE: Place.AVERAGE, Streets.WIDE: Place.WIDE}
_THRONGS = {Throng.MODERATE: 2, Throng.DENSE: 3}


def sketch_of(view: View) -> Sketch | None:
    """What there is to draw, if anything."""
    if chase := view.layer(ScoreView):
        lanes = tuple(Street(tuple(band.values())) for band in _bands(view, chase.standing))
        hazards = Hazards(_THRONGS.get(chase.throng, 0))
        return Sketch(view.round, _STREETS[chase.streets], lanes, hazards, _moment(view))
    if route := view.layer(RouteView):
        bands = [
            tuple(_along(route, who, r) for who, r in band.items()) for band in _bands(view, route.standing)
        ]
        return Sketch(
            view.round,
            place_of(route),
            tuple(lane_of(route, band) for band in bands),
            Hazards(),
            _moment(view),
        )
    return None


def _along(route: RouteView, who: int, runner: Runner) -> Runner:
    place = route.places.get(who)
    if place is None or runner.at is None:
        return structs.replace(runner, at=None)
    pose = Pose.HANGING if place.hanging else runner.pose
    return structs.replace(runner, at=place.at, pose=pose, below=place.below)


def _moment(view: View) -> Moment:
    if view.over:
        return Moment.END
    return Moment.DURING if any(figure.acted for figure in view.figures.values()) else Moment.START


def _bands(view: View, standing: Standing) -> list[dict[int, Runner]]:
    """The runners of each lane by id, quarry first. A band whose chase is over is listed, not drawn."""
    parts = standing.runners
    live = {part.band for part in parts.values() if part.side is Side.FLEEING and part.fate in IN_PLAY}
    shown = live or {part.band for part in parts.values()}
    lanes: dict[int, dict[int, Runner]] = defaultdict(dict, {band: {} for band in sorted(shown) or [0]})
    for who in sorted(parts, key=lambda who: _rank(parts[who], shown)):
        runner, band = _runner(view.figures[who], parts[who]), parts[who].band
        lanes[band if band in shown else max(shown)][who] = (
            runner if band in shown else structs.replace(runner, at=None)
        )
    return list(lanes.values())


def _rank(part: RunnerView, shown: set[int]) -> tuple[bool, bool, int]:
    return part.band not in shown or part.fate is Fate.LOST, part.side is Side.PURSUING, part.gap


def _runner(figure: Figure, part: RunnerView) -> Runner:
    fleeing, running = part.side is Side.FLEEING, part.fate is Fate.RUNNING
    note = f"{part.gap} ft" if not fleeing else "stopped" if part.stopped else "fleeing"
    person = _person(figure, moving=part.fate is Fate.SAFE or (running and not part.stopped))
    return structs.replace(
        person,
        role=Role.QUARRY if fleeing else Role.PURSUER,
        at=None if part.fate is Fate.LOST else -part.gap,
        note=note if running else part.fate,
        gained=part.gained if running and not fleeing else 0,
    )


def _person(figure: Figure, moving: bool) -> Runner:
    if figure.prone or figure.health in (Health.UNCONSCIOUS, Health.DYING, Health.DEAD):
        pose = Pose.PRONE
    elif figure.flight is not Flight.GROUND:
        pose = Pose.FLYING
    else:
        pose = Pose.RUNNING if moving else Pose.STANDING
    return Runner(figure.name, Role.OTHER, 0, count=figure.count, pose=pose, played=figure.player is not None)
