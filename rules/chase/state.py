"""Who flees, who follows whom, and how far behind."""

from enum import StrEnum

from msgspec import Struct, structs

from rules.chase.events import ChaseEnded, Contact, Fate, FateSealed, GapChanged, Standings
from rules.core.character import Character
from rules.core.errors import MAX_ROUNDS, RuleError
from rules.core.events import Divided, Event, Joined, Left, Returned
from rules.core.layer import Layer
from rules.core.movement import conveyance, speed
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.settings import Number

FARTHEST = 10_000
IN_PLAY = (Fate.RUNNING, Fate.HELD)

LEAD = Number("lead", 90, "The quarry's head start, in feet.", 5, FARTHEST)
LOST_AT = Number(
    "lost_at", 180, "The gap at which the trail is lost; twice the lead if that is more.", 5, FARTHEST, True
)
LAST_ROUND = Number("last_round", 8, "The quarry is safe when this round closes.", 1, MAX_ROUNDS, True)


class Side(StrEnum):
    """The two sides of a chase."""

    PURSUING = "pursuing"
    FLEEING = "fleeing"


class Barrier(Struct, frozen=True):
    """Something `feet` ahead of a pursuer that will stop them for `rounds`."""

    name: str
    feet: int
    rounds: int


class Runner(Struct, omit_defaults=True):
    """One character's part in a chase.

    Attributes:
        band: The group of quarry that they flee in, or follow.
        start_gap: The gap as the round opened.
        moved: They have made this round's move.
        tackled: They have used or passed up this round's tackle.
        choosing: The bands that they may pick among, after a split.
        try_from: The round in which a held player may try to break free.
    """

    side: Side
    band: int = 0
    fate: Fate = Fate.RUNNING
    gap: int = 0
    start_gap: int = 0
    moved: bool = False
    tackled: bool = False
    choosing: tuple[int, ...] = ()
    try_from: int = 0
    barriers: tuple[Barrier, ...] = ()


class Casting(Struct, frozen=True):
    """A spell whose effect waits for the GM."""

    caster: int
    spell: str


class ChaseState(Layer):
    """The state of a chase of any kind, and the tests that end it.

    Attributes:
        party: The side that players join unless they ask for the other.
        first_round: The scene's round in which it began.
        uncounted: Rounds that do not count toward the last, such as those of a fight.
        suspended: A fight has taken over. The clock stops, and nobody loses the trail.
        fighters: Those whose moves the fight decides meanwhile.
        away: The parts of those who have left the scene, and may come back to them.
    """

    title = "chase"
    command = "/chase start"

    lead: int = LEAD.default
    party: Side = Side.PURSUING
    first_round: int = 1
    uncounted: int = 0
    runners: dict[int, Runner] = {}
    last_band: int = 0
    castings: list[Casting] = []
    suspended: bool = False
    fighters: list[int] = []
    away: dict[int, Runner] = {}

    def runner(self, character: Character) -> Runner:
        """A character's part, or a refusal."""
        if character.id not in self.runners:
            raise RuleError(f"{character.name} is not in the chase.")
        return self.runners[character.id]

    def on_side(self, side: Side, band: int | None = None) -> list[int]:
        """Those of a side who are still in the chase, in one band or in any."""
        return [
            who
            for who, runner in self.runners.items()
            if runner.side is side and runner.fate in IN_PLAY and (band is None or runner.band == band)
        ]

    def quarry(self, scene: Scene, band: int) -> list[Character]:
        """The members of a band who are still in the chase."""
        return [scene.cast[who] for who in self.on_side(Side.FLEEING, band)]

    def bands(self) -> list[int]:
        """The bands that have quarry still in the chase."""
        return list(dict.fromkeys(self.runners[who].band for who in self.on_side(Side.FLEEING)))

    def pace(self, scene: Scene, character: Character) -> int:
        """A runner's speed, as this kind of chase counts it."""
        return speed(scene, character)

    def band_speed(self, scene: Scene, band: int) -> int:
        """Quarry who flee together go at the speed of the slowest."""
        return min((self.pace(scene, member) for member in self.quarry(scene, band)), default=0)

    def stopped(self, scene: Scene, character: Character) -> bool:
        """Whether a runner is known to cover no ground this round."""
        character = self.carrier(scene, character) or character
        running = self.runners[character.id].moved or (character.mobile and not character.acted)
        if running and character.id not in self.fighters:
            return False
        ride = conveyance(scene, character)
        return not (ride and ride.swept)

    def carrier(self, scene: Scene, character: Character) -> Character | None:
        """The runner whose move takes a passenger along. Passengers make no move of their own."""
        ride = conveyance(scene, character)
        return scene.cast[ride.borne_by] if ride and ride.borne_by in self.runners else None

    def keep_with(self, play: Play, who: int, carrier: int) -> None:
        """Put a passenger where their carrier is. Those who followed nobody else now follow both."""
        ours, theirs = self.runners[who], self.runners[carrier]
        left, ours.band, ours.choosing, ours.barriers = ours.band, theirs.band, (), theirs.barriers
        if ours.side is Side.PURSUING:
            self.set_gap(play, who, theirs.gap)
        elif left != ours.band and not self.on_side(Side.FLEEING, left):
            for follower in self.on_side(Side.PURSUING, left):
                self.runners[follower].band = ours.band

    def band_stopped(self, scene: Scene, band: int) -> bool:
        """Whether all of a band are stopped."""
        return all(self.stopped(scene, member) for member in self.quarry(scene, band))

    def apart(self, pursuer: Character, target: Character) -> str:
        """Why two runners at gap 0 still cannot touch, or nothing."""
        return ""

    def last_round(self, scene: Scene) -> int | None:
        """The scene's round at whose close the quarry is safe."""
        rounds = LAST_ROUND.of(scene)
        return self.first_round - 1 + self.uncounted + rounds if rounds else None

    def lost_at(self, scene: Scene) -> int | None:
        """The gap at which a pursuer loses the trail."""
        return max(LOST_AT.of(scene), 2 * self.lead) if LOST_AT.of(scene) else None

    def set_gap(self, play: Play, who: int, feet: int) -> None:
        """Put a pursuer so far behind. Overtaking is contact, and leaves the gap at 0."""
        runner = self.runners[who]
        before, runner.gap = runner.gap, max(0, feet)
        if runner.gap != before:
            play.emit(GapChanged(before, runner.gap, who=who))
            if not runner.gap:
                play.emit(Contact(who=who))

    def seal(self, play: Play, who: int, fate: Fate) -> None:
        """Take a runner out of the running."""
        self.runners[who].fate = fate
        self.runners[who].choosing = ()
        play.emit(FateSealed(fate, who=who))

    def enlist(self, play: Play, character: Character, side: Side) -> None:
        """Add a runner. A late pursuer starts at the rearmost gap; in the first round, at the lead."""
        self.runners.pop(character.id, None)
        bands = self.bands() or [self.last_band]
        behind = [self.runners[who] for who in self.on_side(Side.PURSUING) if self.runners[who].band in bands]
        if side is Side.FLEEING:
            self.runners[character.id] = Runner(side, bands[0])
        elif behind and play.scene.round > self.first_round:
            last = max(behind, key=lambda runner: runner.gap)
            self.runners[character.id] = Runner(
                side, last.band, gap=last.gap, start_gap=last.gap, barriers=last.barriers
            )
        else:
            self.runners[character.id] = Runner(side, bands[0], gap=self.lead, start_gap=self.lead)

    def side_for(self, character: Character, asked: str | None) -> Side:
        """The side asked for. Otherwise players join the party, and NPCs the other side."""
        if asked:
            return Side(asked)
        if character.player is not None:
            return self.party
        return Side.FLEEING if self.party is Side.PURSUING else Side.PURSUING

    def react(self, play: Play, event: Event) -> None:
        match event:
            case Returned(missed, side, who=int(who)) if self._keeps_part(play, play.scene.cast[who], side):
                self._take_back(play, play.scene.cast[who], missed)
            case Joined(who=int(who), side=side) | Returned(who=int(who), side=side):
                character = play.scene.cast[who]
                self.enlist(play, character, self.side_for(character, side))
            case Divided(who=int(who), source=source) if source in self.runners:
                self.runners[who] = structs.replace(self.runners[source])
            case Left(gone=gone):
                if (runner := self.runners.pop(gone, None)) and play.scene.may_return(gone):
                    self.away[gone] = runner
                self.fighters = [who for who in self.fighters if who != gone]
                self.castings = [c for c in self.castings if c.caster != gone]

    def _keeps_part(self, play: Play, character: Character, asked: str | None) -> bool:
        """Whether one who comes back is on their old side. Once they have run, only the GM changes it."""
        was = self.away.get(character.id)
        if was is None or asked in (None, was.side):
            return was is not None
        if not play.by_gm and (character.acted or play.scene.round > self.first_round):
            raise RuleError(f"{character.name} was {was.side} in this chase. Only the GM can change that.")
        del self.away[character.id]
        return False

    def _take_back(self, play: Play, character: Character, missed: int) -> None:
        """Give a runner their old part. They count as having been stopped for the moves that they missed."""
        scene, was = play.scene, self.away.pop(character.id)
        self.enlist(play, character, was.side)
        runner = self.runners[character.id] = was
        runner.moved, runner.tackled = was.moved and character.acted, was.tackled and character.acted
        if character.grappling in self.runners and runner.fate in (Fate.HELD, Fate.CAUGHT):
            self.runners[character.grappling].fate = Fate.HOLDING
        elif runner.fate is Fate.HELD:
            runner.fate = Fate.CAUGHT
        if runner.side is Side.PURSUING:
            self.set_gap(play, character.id, runner.gap + 2 * missed * self.band_speed(scene, runner.band))
        elif self.on_side(Side.FLEEING, runner.band) == [character.id]:
            for who in self.on_side(Side.PURSUING, runner.band):
                self.set_gap(
                    play, who, self.runners[who].gap - 2 * missed * self.pace(scene, scene.cast[who])
                )

    def round_opens(self, play: Play) -> None:
        for runner in self.runners.values():
            runner.start_gap = runner.gap
            runner.moved = runner.tackled = False
            runner.choosing = ()

    def end_tests(self, play: Play) -> None:
        scene = play.scene
        play.emit(Standings({who: self.runners[who].gap for who in self.on_side(Side.PURSUING)}))
        if self.suspended or {runner.side for runner in self.runners.values()} != set(Side):
            self.uncounted += 1
            return
        lost_at, last_round = self.lost_at(scene), self.last_round(scene)
        for who in self.on_side(Side.PURSUING):
            if lost_at and self.runners[who].gap >= lost_at:
                self.seal(play, who, Fate.LOST)
        out_of_time = last_round is not None and scene.round >= last_round
        followed = {self.runners[who].band for who in self.on_side(Side.PURSUING)}
        for who in self.on_side(Side.FLEEING):
            runner = self.runners[who]
            if runner.fate is Fate.HELD and runner.try_from <= scene.round:
                self.seal(play, who, Fate.CAUGHT)
            elif runner.fate is Fate.RUNNING and (out_of_time or runner.band not in followed):
                self.seal(play, who, Fate.SAFE)
        self.end_if_decided(play)

    def end_if_decided(self, play: Play) -> None:
        """End the chase once no quarry is left in it."""
        fled = any(runner.side is Side.FLEEING for runner in self.runners.values())
        if fled and not self.done and not self.suspended and not self.on_side(Side.FLEEING):
            self.finish(play)

    def finish(self, play: Play) -> None:
        """End the chase as it stands."""
        caught, safe = (
            tuple(who for who, runner in self.runners.items() if runner.fate in fates)
            for fates in ((Fate.CAUGHT, Fate.HELD), (Fate.SAFE,))
        )
        self.done = True
        play.emit(ChaseEnded(caught, safe))
