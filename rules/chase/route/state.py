"""Where each runner is on a route, and the gaps that follow from that."""

from collections.abc import Iterator
from math import ceil

from msgspec import Struct, structs

from rules.chase.layer import Chase
from rules.chase.route import crossings, ways
from rules.chase.route.locations import LADDERS, OWN_SPEED, SQUARE
from rules.chase.route.plans import Way
from rules.chase.route.route import Route
from rules.chase.route.stretches import COSTS, Alley, Ground, Obstacle, Roof, Stretch
from rules.chase.state import Side
from rules.core.character import DEFAULT_SPEED, Character, Flight
from rules.core.events import Divided, Event, Grappled, Left, Modifier
from rules.core.movement import SLOWEST, bulk_of, movement_effects, own_speed, speed, vehicle_of
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.sheet import Stat

HELP = Modifier("help", 2)
HORIZON = 300
_HELPED = {
    *(ways.JUMP, ways.FOOTING, ways.HURDLE, ways.CHASM.purpose, ways.CLIMB_UP.purpose),
    *(crossings.CROSS, crossings.LINE, crossings.REACH_LINE, crossings.HOOK, crossings.MOVE_LADDER.purpose),
    *(crossings.LADDER, crossings.STAIRS, crossings.BRIDGE),
}


class Place(Struct, omit_defaults=True):
    """One runner's footing on the route.

    Attributes:
        began: Their position as the round opened.
        cleared: They have passed every check before this, so ground that they lose is free to cover again.
        owed: Feet of movement to make up before they gain ground.
        hanging: The height of the edge that they hang from, if they do.
        sprawled: They are prone, and have paid for getting up.
        line: Their bonus on the clothesline that they have caught.
        headway: Their successes so far on a long span.
    """

    at: int = 0
    began: int = 0
    cleared: int = 0
    owed: int = 0
    below: bool = False
    hanging: int | None = None
    sprawled: bool = False
    helped: bool = False
    helping: bool = False
    key: bool = False
    line: int = 0
    headway: int = 0


class SpeedChaseState(Chase, kw_only=True):
    """A chase whose gaps are differences of positions.

    A gap is measured once both sides have moved, and until then stands as it was.

    Attributes:
        head: Where the quarry had got to, for when there is none.
        debris: The 10-ft squares of it that the quarry has at hand this round.
        rehearsal: It is being played out for the odds, so players who do not choose are not absent.
    """

    route: Route
    places: dict[int, Place] = {}
    head: int = 0
    debris: int = 0
    rehearsal: bool = False

    def front(self) -> int:
        """The position of the leading quarry."""
        fleeing = (self.places[who].at for who, runner in self.runners.items() if runner.side is Side.FLEEING)
        return max(fleeing, default=self.head)

    def rearmost(self, scene: Scene, band: int) -> Character | None:
        """The last of a band, to whom its pursuers' gaps are measured."""
        return min(self.quarry(scene, band), key=lambda member: self.places[member.id].at, default=None)

    def has_moved(self, scene: Scene, character: Character) -> bool:
        """Whether a runner will cover no more ground this round."""
        who = (self.carrier(scene, character) or character).id
        return self.runners[who].moved or self.stopped(scene, character)

    def band_has_moved(self, scene: Scene, band: int) -> bool:
        """Whether all of a band have."""
        return all(self.has_moved(scene, member) for member in self.quarry(scene, band))

    def allowance(self, scene: Scene, character: Character) -> int:
        """The feet of movement that a runner has this round, before what they owe."""
        runner = self.runners[character.id]
        if runner.side is Side.FLEEING:
            return 2 * self.band_speed(scene, runner.band)
        own = self.pace(scene, character)
        if not own or OWN_SPEED.of(scene) or self.suspended or self.band_stopped(scene, runner.band):
            return 2 * own
        return own + self.band_speed(scene, runner.band)

    def roof_under(self, character: Character) -> Roof | None:
        """The roof that a runner stands on, if they do."""
        place = self.places.get(character.id)
        if not place or place.below or character.flight is not Flight.GROUND:
            return None
        return self.route.roof_at(place.at)

    def put_in_street(self, character: Character) -> None:
        """Bring a runner down from the roofs."""
        character.height = 0
        if place := self.places.get(character.id):
            place.below, place.hanging = bool(self.route.alleys), None

    def shift(self, character: Character, to: int) -> None:
        """Put a runner at a position, at the height of what is there. A fight keeps its own heights."""
        place = self.places[character.id]
        if to != place.at:
            place.cleared = max(place.cleared, place.at)
            place.at, place.hanging, place.line, place.headway = to, None, 0, 0
        if character.id not in self.fighters:
            roof = None if place.below else self.route.roof_at(to)
            character.height = roof.height if roof else 0

    def lay_ahead(self, play: Play, reach: int = 0) -> None:
        """Lay the route out past where anyone could get to or see."""
        front = max((place.at for place in self.places.values()), default=self.head)
        self.route.lay(play.dice, front + max(HORIZON, reach), LADDERS.of(play.scene))

    def next_stop(self, scene: Scene, character: Character) -> Stretch | None:
        """The first stretch ahead that the runner cannot simply run over."""
        if character.flight is Flight.HIGH:
            return None
        place, afoot = self.places[character.id], character.flight is Flight.GROUND
        beyond, size = max(place.at, place.cleared), bulk_of(scene, character)
        stop: Stretch | None = next((a for a in self.route.alleys if afoot and a.start >= beyond), None)
        for obstacle in self.route.obstacles:
            if stop and obstacle.start >= stop.start:
                break
            ahead = obstacle.start >= beyond and not place.below
            if ahead and (obstacle.shuts_out(size) or (afoot and obstacle.kind not in COSTS)):
                return obstacle
        return stop

    def slowing(self, scene: Scene, character: Character, until: int) -> list[Obstacle]:
        """The difficult ground that lies in a runner's way before a position."""
        place = self.places[character.id]
        if place.below or character.flight is Flight.HIGH:
            return []
        near = (o for o in self.route.obstacles if o.start < until and o.end > place.at)
        return [obstacle for obstacle in near if self._slows(scene, obstacle, character)]

    def _slows(self, scene: Scene, obstacle: Obstacle, character: Character) -> bool:
        if obstacle.kind is Ground.SQUEEZE:
            size = bulk_of(scene, character)
            return obstacle.cramps(size) and not obstacle.shuts_out(size)
        behind_them = obstacle.tipped_by is not None and self.runners[character.id].side is Side.FLEEING
        return character.flight is Flight.GROUND and COSTS.get(obstacle.kind, 1) > 1 and not behind_them

    def walk(self, scene: Scene, character: Character, goal: int, left: int) -> tuple[int, int]:
        """How far toward a goal so much movement gets, and what is left. A square begun is finished."""
        at = self.places[character.id].at
        goal = min(goal, at + SQUARE * ceil(left / SQUARE))
        if goal <= at or not (slowing := self.slowing(scene, character, goal)):
            return max(at, goal), left - max(0, goal - at)
        costs = {obstacle.kind: _cost(scene, character, obstacle.kind) for obstacle in slowing}
        while left > 0 and at < goal:
            here = {obstacle.kind for obstacle in slowing if obstacle.start <= at < obstacle.end}
            both = Ground.RUBBLE in here and Ground.STEEP in here
            cost = COSTS[Ground.SCREE] if both else max((costs[kind] for kind in here), default=1)
            step = min(SQUARE, goal - at)
            at, left = at + step, left - ceil(step * cost)
        return at, left

    def facing(self, scene: Scene, character: Character, allowance: int | None = None) -> Stretch | None:
        """The stretch at which the runner's next move will call for a choice."""
        place, stop = self.places[character.id], self.next_stop(scene, character)
        if stop is None or place.below or place.hanging is not None:
            return None
        allowance = self.allowance(scene, character) if allowance is None else allowance
        at, left = self.walk(scene, character, stop.start, allowance - place.owed)
        return stop if at == stop.start and left > 0 else None

    def ways_at(self, scene: Scene, character: Character, stretch: Stretch) -> list[Way]:
        """The ways past a stretch that are open to a runner, the way round last."""
        place, pace = self.places[character.id], self.pace(scene, character)
        direct: list[Way] = []
        if vehicle_of(scene, character):
            return [ways.way_round(self.route.location.detour)]
        if isinstance(stretch, Obstacle):
            direct += ways.ways_past(stretch, pace)
        elif not place.below:
            checks = max(1, stretch.checks - place.headway)
            approach = crossings.Approach(
                stretch.length, stretch.rise, pace, checks, bool(place.line), place.key
            )
            direct = crossings.ways_over(stretch, approach)
        trained = (way for way in direct if not way.test or any(map(character.sheet.can_try, way.test.stats)))
        return [*trained, ways.way_round(self.route.location.detour)]

    def known_ways(self, scene: Scene, character: Character, stretch: Stretch) -> list[Way]:
        """The ways past a stretch, as the runner takes them to be."""
        known = stretch.known_to(character.id) if isinstance(stretch, Alley) else stretch
        return self.ways_at(scene, character, known)

    def modifiers(self, scene: Scene, character: Character, stat: Stat, purpose: str) -> Iterator[Modifier]:
        if purpose not in _HELPED or not (place := self.places.get(character.id)):
            return
        if stat is Stat.JUMP and (change := _stride_bonus(character)):
            yield Modifier("speed", change)
        if purpose == crossings.LINE and place.line:
            yield Modifier("lines", place.line)
        if place.helped:
            yield HELP

    def on_other_level(self, pursuer: Character, target: Character) -> bool:
        """Whether one is on the roofs and the other in the street. A flyer is on every level."""
        afoot = pursuer.flight is Flight.GROUND and target.flight is Flight.GROUND
        return afoot and self.places[pursuer.id].below != self.places[target.id].below

    def apart(self, pursuer: Character, target: Character) -> str:
        ours, theirs = self.places[pursuer.id], self.places[target.id]
        if self.on_other_level(pursuer, target):
            where, way = ("in the street", "down") if theirs.below else ("on the roofs", "up")
            return f"{target.name} is {where}. Climb {way} first."
        if ours.hanging is not None:
            return f"{pursuer.name} is hanging from an edge. Pull up first."
        ahead = theirs.at > ours.at and not self.runners[pursuer.id].gap and not self.suspended
        return f"{target.name} has run on. Catch up first." if ahead else ""

    def set_gap(self, play: Play, who: int, feet: int) -> None:
        super().set_gap(play, who, feet)
        self._place_by_gap(play, play.scene.cast[who])

    def _place_by_gap(self, play: Play, pursuer: Character) -> None:
        """Put a pursuer where their gap says, allowing for whichever side has yet to move this round."""
        scene, runner = play.scene, self.runners[pursuer.id]
        anchor = self.front()
        if quarry := self.rearmost(scene, runner.band):
            anchor = self.places[quarry.id].at
            if not self.suspended and not (runner.moved or pursuer.acted):
                anchor = self.places[quarry.id].began
            elif not self.suspended and not self.band_has_moved(scene, runner.band):
                anchor += self.allowance(scene, quarry)
        self.shift(pursuer, anchor - runner.gap)

    def keep_with(self, play: Play, who: int, carrier: int) -> None:
        super().keep_with(play, who, carrier)
        ours, theirs = self.places[who], self.places[carrier]
        ours.began, ours.cleared, ours.below = theirs.began, theirs.cleared, theirs.below
        self.shift(play.scene.cast[who], theirs.at)

    def enlist(self, play: Play, character: Character, side: Side) -> None:
        old = self.places.get(character.id)
        bands = [self.rearmost(play.scene, band) for band in self.bands()[:1]]
        beside = self.places[bands[0].id] if bands and bands[0] else Place(self.front(), self.front())
        super().enlist(play, character, side)
        place = self.places[character.id] = Place(key=bool(old and old.key))
        if side is Side.FLEEING:
            place.at = place.began = beside.at if character.acted else beside.began
            place.below = beside.below
            self.shift(character, place.at)
        else:
            self._place_by_gap(play, character)
            place.began = place.at
        place.cleared = place.at

    def measure(self, play: Play, *, final: bool = False) -> None:
        """Bring up to date the gaps of those who have moved, where their quarry has too."""
        for band in self.bands():
            if quarry := self.rearmost(play.scene, band):
                self._measure_band(play, band, quarry, final=final)
        self.gather_passengers(play)

    def _measure_band(self, play: Play, band: int, quarry: Character, *, final: bool) -> None:
        scene = play.scene
        fled = final or self.band_has_moved(scene, band)
        for who in self.on_side(Side.PURSUING, band):
            pursuer = scene.cast[who]
            if who in self.fighters:
                if fled:
                    self._place_by_gap(play, pursuer)
            elif self.carrier(scene, pursuer):
                continue
            elif final or self.has_moved(scene, pursuer):
                if fled:
                    self._measure(play, pursuer, quarry)
            elif not self.suspended and (gap := self.places[quarry.id].began - self.places[who].at) > 0:
                # It differs only where a split or a catch has given them another quarry to measure to.
                super().set_gap(play, who, gap)

    def _measure(self, play: Play, pursuer: Character, quarry: Character) -> None:
        runner, place, goal = self.runners[pursuer.id], self.places[pursuer.id], self.places[quarry.id].at
        gap = goal - place.at
        if gap <= 0:
            held_up = runner.barriers or place.hanging is not None or (runner.gap and not pursuer.mobile)
            if held_up or self.on_other_level(pursuer, quarry):
                gap = SLOWEST
            else:
                self.shift(pursuer, goal)
        super().set_gap(play, pursuer.id, gap)

    def react(self, play: Play, event: Event) -> None:
        super().react(play, event)
        match event:
            case Divided(who=int(who), source=source) if source in self.places:
                self.places[who] = structs.replace(self.places[source])
            case Grappled(target=target) if target in self.places:
                self.places[target].hanging = None
            case Left(gone=gone):
                self.places.pop(gone, None)


def _cost(scene: Scene, character: Character, kind: Ground) -> float:
    """A crowded or flooded stretch counts in place of the scene's own crowd or flood, not on top of it."""
    if kind is Ground.CROWD and (unhindered := speed(scene, character, crowds=False)):
        return max(1, COSTS[kind] * speed(scene, character) / unhindered)
    if kind is Ground.WATER and any(effect.halved for effect in movement_effects(scene, character)):
        return 1
    return COSTS[kind]


def _stride_bonus(character: Character) -> int:
    """What speed adds to a Jump. A bonus that is listed, or will be asked for, allows for the usual speed."""
    sheet = character.sheet
    derived = sheet.listed(Stat.JUMP) is None and sheet.bonus(Stat.JUMP) is not None
    usual = DEFAULT_SPEED if derived or sheet.speed is None else sheet.speed
    return ways.jump_modifier(own_speed(character)) - ways.jump_modifier(usual)
