"""The score chase: each round, each pursuer rolls against the quarry's defense."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import field

from rules.chase.actions import LineUp, start_chase
from rules.chase.events import Fate, Ploy, Tried
from rules.chase.layer import RUN, SHARED_SETTINGS, SPELL, Chase, ChaseView
from rules.chase.score import tactics
from rules.chase.score.maths import (
    BASE_DEFENSE,
    CROWD_MODIFIER,
    MISS_WIDENS,
    PURSUERS_ONLY,
    STREET_MODIFIER,
    Streets,
    Tactic,
    base_score,
    capped,
    gap_after,
)
from rules.chase.spells import meet_barrier
from rules.core.bounds import BONUS, ROUND, among, in_range
from rules.core.character import Character
from rules.core.chases import AnyChase
from rules.core.checks import chance, check
from rules.core.choices import Control, Entry, Instinct, Offer, Press, Test, refusal
from rules.core.errors import Remedy
from rules.core.events import Divided, Event, Left, Modifier
from rules.core.layer import CrowdDensity, Viewer
from rules.core.movement import SLOWEST, conveyance, movement_effects, speed
from rules.core.play import Play
from rules.core.position import Flight
from rules.core.scene import Scene
from rules.core.settings import CUNNING
from rules.core.sides import Side
from rules.core.signals import GiveChase, Ran, SettingOff

CHASE_CHECK = "chase"
_OPENERS = (RUN, Control(Press.OFFER, tactics.DARING.key, tactics.DARING.label), SPELL)
_NO_OBSTACLES = "Only the quarry can throw obstacles, in narrow streets or a moderate or dense crowd."
_NO_MOUNT = "Only someone who rides or drives can push a mount."


class ScoreView(ChaseView, frozen=True):
    """A score chase as all see it. `defenses` is by band, before tactics."""

    streets: Streets
    crowd_density: CrowdDensity
    defenses: dict[int, int]


class ScoreChase(Chase, tag="score-chase"):
    """A chase through streets that are not mapped.

    During a round, a check moves the pursuer nearer the quarry or farther off. The ground that all who are
    running cover together is added as the round closes, which is how those who have stopped fall behind.

    Attributes:
        scores: Those that the GM has set by hand.
        pushes: How often each has pushed their mount.
        diced: The pursuers who have made a chase check this round.
    """

    settings = (*SHARED_SETTINGS, MISS_WIDENS, PURSUERS_ONLY)

    streets: Streets = Streets.AVERAGE
    crowd_density: CrowdDensity = field(default=CrowdDensity.SPARSE, name="throng")
    scores: dict[int, int] = {}
    pending: list[Tactic] = []
    pushes: dict[int, int] = {}
    diced: list[int] = []

    @classmethod
    def when_absent(cls, play: Play) -> None:
        for signal in play.signals:
            if isinstance(signal, GiveChase) and not play.scene.layer(AnyChase):
                start_chase(play, cls(), LineUp(Side.FLEEING, signal.lead))

    def make_up(self, play: Play, character: Character, missed: int) -> None:
        runner = self.runners[character.id]
        if runner.side is Side.PURSUING:  # They may have left before the ground that they had run was added.
            self.set_gap(
                play, character.id, runner.gap + 2 * missed * self.band_speed(play.scene, runner.band)
            )
        else:
            super().make_up(play, character, missed)

    def openers(self, scene: Scene) -> Sequence[Control]:
        return () if self.suspended else _OPENERS

    def pace(self, scene: Scene, character: Character) -> int:
        return speed(scene, character, crowds=False)

    def crowd_around(self, scene: Scene, character: Character) -> CrowdDensity:
        """The crowd that the character is in, if the scene has one, or else the chase's own."""
        return next(
            (effect.crowd_density for effect in movement_effects(scene, character) if effect.crowd_density),
            self.crowd_density,
        )

    def score(self, scene: Scene, character: Character) -> Modifier:
        """A runner's chase score where they are, with how it is made up."""
        flying = not character.position.afoot
        total = self.scores.get(character.id, base_score(self.pace(scene, character), flying=flying))
        reason = f"score {total}"
        exempt = self.runners[character.id].side is Side.FLEEING and PURSUERS_ONLY.of(scene)
        if character.position.flight is not Flight.HIGH and not exempt:
            crowd_density = self.crowd_around(scene, character)
            for name, amount in (
                (f"{self.streets} streets", STREET_MODIFIER[self.streets]),
                (f"{crowd_density} crowd", CROWD_MODIFIER[crowd_density]),
            ):
                total += amount
                reason += f", {name} {amount:+}" if amount else ""
        return Modifier(reason, total)

    def defense(self, scene: Scene, band: int) -> int:
        """What pursuers must roll against a band, before its tactics."""
        scores = (self.score(scene, member).amount for member in self.quarry(scene, band))
        return BASE_DEFENSE + min(scores, default=0)

    def _due(self, pursuer: Character) -> list[Tactic]:
        """The tactics that the pursuer's next check takes: their own, and their quarry's."""
        if not self.pending:
            return []
        makers = (pursuer.id, *self.on_side(Side.FLEEING, self.runners[pursuer.id].band))
        return [t for t in self.pending if t.by in makers and pursuer.id not in t.spent_on]

    def chase_test(self, scene: Scene, pursuer: Character, *, with_tactics: bool = True) -> Test:
        """The pursuer's next chase check."""
        due = self._due(pursuer) if with_tactics else []
        own = [Modifier(tactic.ploy, tactic.amount) for tactic in due if tactic.by == pursuer.id]
        theirs = [tactic for tactic in due if tactic.by != pursuer.id]
        obstacles = capped(sum(tactic.amount for tactic in theirs if tactic.ploy is Ploy.OBSTACLE))
        if obstacles:
            own.append(Modifier(Ploy.OBSTACLE, -obstacles))
        evasion = capped(sum(tactic.amount for tactic in theirs)) - obstacles
        defense = self.defense(scene, self.runners[pursuer.id].band) + evasion
        return Test(CHASE_CHECK, (), defense, (self.score(scene, pursuer), *own))

    def _gambles(self, scene: Scene, character: Character) -> Iterator[tactics.Gamble]:
        """The tactics open to a runner."""
        yield tactics.DARING
        if self.runners[character.id].side is Side.FLEEING and character.position.flight is not Flight.HIGH:
            crowd_density = self.crowd_around(scene, character)
            if STREET_MODIFIER[self.streets] < 0 or CROWD_MODIFIER[crowd_density] < 0:
                yield tactics.OBSTACLE
        if (ride := conveyance(scene, character)) and ride.reins:
            yield tactics.push(self.pushes.get(character.id, 0))

    def moves(self, scene: Scene, character: Character) -> Iterator[Offer]:
        gambles = list(self._gambles(scene, character))
        cunning = character.player is None and CUNNING.of(scene)
        best = tactics.best_of(scene, character, gambles) if cunning else None
        odds = (
            partial(self._odds, scene, character)
            if self.runners[character.id].side is Side.PURSUING
            else None
        )
        yield Offer(RUN.key, RUN.label, self._run, instinct=None if best else Instinct.RUN, odds=odds)
        for gamble in gambles:
            instinct = Instinct.RUN if gamble is best else None
            do = partial(self._gamble, gamble)
            yield Offer(gamble.key, gamble.label, do, instinct=instinct, test=gamble.test, note=gamble.note)

    def rides_along(self, scene: Scene, character: Character) -> bool:
        """Quarry make no check, so those who are carried keep their tactics."""
        return self.runners[character.id].side is Side.PURSUING and super().rides_along(scene, character)

    def more_moves(self, scene: Scene, character: Character) -> Iterator[Offer]:
        yield refusal("obstacle", _NO_OBSTACLES)
        yield refusal("push", _NO_MOUNT, Remedy.MOUNT)
        yield refusal("debris", "Debris belongs to the speed rules. Throw an obstacle.")

    def _odds(self, scene: Scene, pursuer: Character) -> float:
        if self.band_stopped(scene, self.runners[pursuer.id].band):
            return 1
        return chance(scene, pursuer, self.chase_test(scene, pursuer))

    def _gamble(self, gamble: tactics.Gamble, play: Play, character: Character, entry: Entry) -> None:
        if self.runners[character.id].side is Side.PURSUING:
            self.quarry_goes_first(play)
        if gamble.ploy is Ploy.PUSH:
            self.pushes[character.id] = self.pushes.get(character.id, 0) + 1
        amount = gamble.won if check(play, character, gamble.test, entry) else gamble.lost
        self._run_with(play, character, gamble.ploy, amount, entry.chase_roll)

    def move_casting(self, play: Play, caster: Character, entry: Entry) -> None:
        self._run_with(play, caster, Ploy.SPELL, tactics.CASTING, entry.chase_roll or entry.roll)

    def _run_with(self, play: Play, character: Character, ploy: Ploy, amount: int, die: int | None) -> None:
        if amount:
            self.pending.append(Tactic(character.id, ploy, amount))
            play.emit(Tried(ploy, amount, self.runners[character.id].side is Side.FLEEING, who=character.id))
        self._run(play, character, Entry(roll=die))

    def _run(self, play: Play, character: Character, entry: Entry) -> None:
        runner = self.runners[character.id]
        if runner.side is Side.PURSUING:
            self.quarry_goes_first(play)
        play.emit(SettingOff(who=character.id))
        if character.mobile:
            play.emit(Ran(who=character.id))
            runner.moved, runner.choosing = True, ()
            if runner.side is Side.PURSUING and self.on_side(Side.FLEEING, runner.band):
                self._pursue(play, character, entry)

    def _pursue(self, play: Play, pursuer: Character, entry: Entry) -> None:
        scene, runner = play.scene, self.runners[pursuer.id]
        own_speed, quarry_speed = self.pace(scene, pursuer), self.band_speed(scene, runner.band)
        stopped, lag = self.band_stopped(scene, runner.band), self.lag(scene, pursuer)
        if (covered := meet_barrier(play, self, pursuer, 2 * own_speed)) is not None:
            gap = max(SLOWEST, lag - covered + (0 if stopped else 2 * quarry_speed))
        elif stopped:
            gap = lag - 2 * own_speed
        else:
            success = check(play, pursuer, self.chase_test(scene, pursuer), entry).success
            for tactic in self._due(pursuer):
                tactic.spent_on.append(pursuer.id)
            self.diced.append(pursuer.id)
            gap = gap_after(
                lag,
                success=success,
                own_speed=own_speed,
                quarry_speed=quarry_speed,
                miss_widens=MISS_WIDENS.of(scene),
            )
        self.set_gap(play, pursuer.id, max(gap, SLOWEST) if runner.barriers else gap)

    def validate(self, scene: Scene) -> None:
        super().validate(scene)
        among("its tactics and its cast", scene.cast, (tactic.by for tactic in self.pending))
        in_range("a tactic", BONUS, *(tactic.amount for tactic in self.pending))
        in_range("a chase score", BONUS, *self.scores.values())
        in_range("pushing a mount", ROUND, *self.pushes.values())

    def settle(self, play: Play) -> None:
        super().settle(play)
        if self.done or self.suspended or not self.diced:
            return
        # A quarry who stops after a pursuer has rolled is gained on just as if it had stopped before.
        scene = play.scene
        for band in self.bands():
            if self.band_stopped(scene, band):
                for who in self.on_side(Side.PURSUING, band):
                    if who in self.diced and not self.runners[who].tackled:
                        self.diced.remove(who)
                        self.set_gap(
                            play, who, self.runners[who].start_gap - 2 * self.pace(scene, scene.cast[who])
                        )

    def react(self, play: Play, event: Event) -> None:
        super().react(play, event)
        match event:
            case Divided(who=int(who), source=source):
                for counts in (self.scores, self.pushes):
                    if source in counts:
                        counts[who] = counts[source]
                for rolled in (self.diced, *(tactic.spent_on for tactic in self.pending)):
                    rolled += [who] if source in rolled else []
            case Left(gone=gone):
                self.scores.pop(gone, None)
                self.pending = [tactic for tactic in self.pending if tactic.by != gone]

    def round_closes(self, play: Play) -> None:
        scene = play.scene
        for band in self.bands():
            fled = 0 if self.band_stopped(scene, band) else 2 * self.band_speed(scene, band)
            closing = [
                scene.cast[who] for who in self.on_side(Side.PURSUING, band) if who not in self.fighters
            ]
            runners = [quarry for quarry in self.quarry(scene, band) if not self.stopped(scene, quarry)]
            for pursuer in [pursuer for pursuer in closing if not self.carrier(scene, pursuer)]:
                if self.runners[pursuer.id].moved:
                    runners.append(pursuer)
                elif any(effect.swept for effect in movement_effects(scene, pursuer)):
                    self._pursue(play, pursuer, Entry())
                    runners.append(pursuer)
            for runner in runners:
                runner.position.along += fled
        self.measure(play, final=True)
        self.pending = [tactic for tactic in self.pending if self._still_due(tactic)]
        self.diced = []

    def _still_due(self, tactic: Tactic) -> bool:
        maker = self.runners[tactic.by]
        takers = self.on_side(Side.PURSUING, maker.band) if maker.side is Side.FLEEING else [tactic.by]
        return maker.fate is Fate.RUNNING and any(who not in tactic.spent_on for who in takers)

    def view(self, scene: Scene, viewer: Viewer) -> ScoreView:
        quarry = self.on_side(Side.FLEEING)
        crowd_density = self.crowd_around(scene, scene.cast[quarry[0]]) if quarry else self.crowd_density
        defenses = {band: self.defense(scene, band) for band in self.bands()}
        return ScoreView(self.standing(scene), self.streets, crowd_density, defenses)
