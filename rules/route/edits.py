"""The GM's changes to a route."""

from collections.abc import Iterator

from msgspec import structs

from rules.chase.pursuit import FARTHEST
from rules.choices import Lever
from rules.errors import RuleError
from rules.events import Edited
from rules.play import Action, Play
from rules.route.course import Course
from rules.route.debris import MOST_SQUARES
from rules.route.events import KeyHeld
from rules.route.settings import LADDERS, SQUARE
from rules.route.skyline import roll_alley, roll_crossing
from rules.route.stretches import Alley, Crossing, Ground, Obstacle, Repair, Stretch
from rules.route.tables import BRIDGES, District, Span
from rules.scene import Who
from rules.sheet import Stat

MOST_OBSTACLES = 60
SHORTEST_ROOF = 10
USUAL_LENGTH, USUAL_AHEAD = 10, 20
_LEVERS = 3


def _course(play: Play) -> Course:
    if course := play.scene.layer(Course):
        return course
    raise RuleError("No chase here follows a route. Start one with /rooftop start, or /chase start setting.")


def _ahead(course: Course) -> list[Stretch]:
    front = course.front()
    return [stretch for stretch in course.route.stretches() if stretch.start >= front]


def _named(course: Course, number: int | None) -> list[Stretch]:
    return _ahead(course) if number is None else [course.route.numbered_as(number)]


def _changed(play: Play, course: Course) -> None:
    """Stand everyone on the route as it now is."""
    course.lay_ahead(play)
    for who, place in course.places.items():
        course.shift(play.scene.cast[who], place.at)
    play.emit(Edited())


class AddObstacle(Action, frozen=True, tag="add-obstacle"):
    """Put an obstacle so many feet `ahead` of the leading quarry, or behind them."""

    obstacle: Obstacle
    ahead: int = USUAL_AHEAD

    def perform(self, play: Play) -> None:
        course = _course(play)
        if len(course.route.obstacles) >= MOST_OBSTACLES:
            raise RuleError(f"A route holds {MOST_OBSTACLES} obstacles at a time at most. Remove one first.")
        course.route.add(structs.replace(self.obstacle, start=course.front() + self.ahead))
        _changed(play, course)


class ChangeObstacle(Action, frozen=True, tag="change-obstacle"):
    """Change an obstacle, by default the quarry's next, or take it away."""

    number: int | None = None
    kind: Ground | None = None
    name: str | None = None
    ahead: int | None = None
    length: int | None = None
    dc: int | None = None
    skill: Stat | None = None
    depth: int | None = None
    remove: bool = False

    def perform(self, play: Play) -> None:
        course = _course(play)
        old = next((s for s in _named(course, self.number) if isinstance(s, Obstacle)), None)
        if old is None and self.number:
            raise RuleError(f"Stretch {self.number} is an alley. Change it with /rooftop change.")
        if old is None:
            raise RuleError("No obstacle lies ahead of the quarry. Name one by number, or use /route add.")
        course.route.obstacles.remove(old)
        if not self.remove:
            course.route.put(self._applied(old, course.front()))
        _changed(play, course)

    def _applied(self, old: Obstacle, front: int) -> Obstacle:
        remade = self.kind not in (None, old.kind)
        return structs.replace(
            old,
            kind=self.kind or old.kind,
            name=self.name or (f"the {self.kind}" if remade else old.name),
            text="" if remade or self.name else old.text,
            start=old.start if self.ahead is None else front + self.ahead,
            length=self.length or old.length,
            dc=self.dc or old.dc,
            skills=(self.skill,) if self.skill else old.skills,
            depth=old.depth if self.depth is None else self.depth,
        )


class ChangeAlley(Action, frozen=True, tag="change-alley"):
    """Change an alley, by default the quarry's next, or the roof beyond it.

    Attributes:
        bare: Take its crossing away.
        reroll: Roll the alley and that roof again.
        district: Roll the skyline again from here on, for this district.
    """

    number: int | None = None
    span: Span | None = None
    bare: bool = False
    repair: Repair | None = None
    width: int | None = None
    ahead: int | None = None
    storeys: int | None = None
    sloped: bool | None = None
    checks: int | None = None
    reroll: bool = False
    district: District | None = None

    def perform(self, play: Play) -> None:
        course = _course(play)
        alley = self._meant(course)
        if self.district:
            alley = _redistrict(play, course, alley, self.district)
        if self.reroll:
            rolled = roll_alley(play.die, alley.near, alley.far.district, LADDERS.of(play.scene))
            width = min(rolled.length, _room(course, alley)[1] - alley.start)
            alley = structs.replace(rolled, number=alley.number, start=alley.start, length=width)
        sloped = alley.far.sloped if self.sloped is None else self.sloped
        changed = structs.replace(
            alley,
            far=structs.replace(alley.far, storeys=self.storeys or alley.far.storeys, sloped=sloped),
            start=alley.start if self.ahead is None else course.front() + self.ahead,
            length=self.width or alley.length,
            crossing=self._crossing(play, alley),
            checks=self.checks or alley.checks,
        )
        _require_room(course, changed)
        course.route.update(changed)
        course.route.laid = max(course.route.laid, changed.end)
        _changed(play, course)

    def _meant(self, course: Course) -> Alley:
        if not course.route.alleys:
            raise RuleError("This chase is on the ground. Change its obstacles with /route change.")
        for stretch in _named(course, self.number):
            if isinstance(stretch, Alley):
                return stretch
        raise RuleError(f"Stretch {self.number} is an obstacle. Change it with /route change.")

    def _crossing(self, play: Play, alley: Alley) -> Crossing | None:
        crossing = roll_crossing(play.die, self.span, alley.far.district) if self.span else alley.crossing
        if self.bare or not self.repair:
            return None if self.bare else crossing
        if crossing is None:
            raise RuleError(f"Alley {alley.number} has no crossing to be {self.repair}. Give it one.")
        if self.repair is Repair.STOWED and crossing.span not in (Span.LADDER, *BRIDGES):
            raise RuleError("Only a ladder or a bridge can be stowed. Pick ready or broken.")
        return structs.replace(crossing, repair=self.repair)


def _room(course: Course, alley: Alley) -> tuple[int, int]:
    """The first and last positions that an alley may take up, leaving a roof on either side."""
    alleys = course.route.alleys
    at = [other.number for other in alleys].index(alley.number)
    first = alleys[at - 1].end + SHORTEST_ROOF if at else -FARTHEST
    return first, alleys[at + 1].start - SHORTEST_ROOF if at + 1 < len(alleys) else alley.end + FARTHEST


def _require_room(course: Course, alley: Alley) -> None:
    first, last = _room(course, alley)
    if alley.start < first or alley.end > last:
        raise RuleError(
            f"That leaves a roof of under {SHORTEST_ROOF} ft beside alley {alley.number}. "
            "Make it narrower, or move it less far."
        )
    if alley.length % SQUARE:
        raise RuleError(f"An alley's width goes in steps of {SQUARE} ft.")


def _redistrict(play: Play, course: Course, alley: Alley, district: District) -> Alley:
    route = course.route
    if any(max(place.at, place.cleared) > alley.start for place in course.places.values()):
        raise RuleError(f"Someone is past alley {alley.number} already. Change the district at a later one.")
    rolled = roll_alley(play.die, alley.near, district, LADDERS.of(play.scene))
    alley = structs.replace(rolled, number=alley.number, start=alley.start)
    route.alleys = [*(other for other in route.alleys if other.start < alley.start), alley]
    route.district, route.toward, route.laid = district, None, alley.end
    return alley


class PlaceDebris(Action, frozen=True, tag="place-debris"):
    """Put debris at the quarry's hand this round."""

    def perform(self, play: Play) -> None:
        _course(play).debris = MOST_SQUARES
        play.emit(Edited())


class HandKey(Action, frozen=True, tag="hand-key"):
    """Give a runner a Keeper's key, or take back the one that they have."""

    who: Who | None = None

    def perform(self, play: Play) -> None:
        course, character = _course(play), play.actor(self.who)
        course.runner(character)
        place = course.places[character.id]
        place.key = not place.key
        play.emit(KeyHeld(place.key, who=character.id))


def route_levers(course: Course) -> Iterator[Lever]:
    """One-tap changes to the first few stretches ahead of the quarry."""
    for stretch in _ahead(course)[:_LEVERS]:
        number = stretch.number
        if isinstance(stretch, Obstacle):
            yield Lever(
                f"clear.{number}", f"Remove {number}: {stretch.name}", ChangeObstacle(number, remove=True)
            )
            continue
        yield Lever(f"reroll.{number}", f"Alley {number}: roll again", ChangeAlley(number, reroll=True))
        if stretch.crossing and stretch.crossing.repair is not Repair.BROKEN:
            broken = ChangeAlley(number, repair=Repair.BROKEN)
            yield Lever(f"break.{number}", f"Alley {number}: break its crossing", broken)
    if not course.debris:
        yield Lever("debris", "Put debris at the quarry's hand", PlaceDebris())
