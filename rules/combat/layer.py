"""A fight as a layer, and starting one."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from rules.chase.events import BarrierRaised, ChaseBegan, ChaseEnded
from rules.chase.route.state import SpeedChaseState
from rules.chase.rulings import reopened
from rules.chase.state import ChaseState, Side
from rules.combat import choosing, engagement
from rules.combat.events import FightBegan, Parting
from rules.combat.melee import PRONE
from rules.combat.roofs import HIGH_GROUND, steady
from rules.combat.rulings import BreakContact, EndFight, part_at_barrier
from rules.combat.staging import RoofPlan, roofs_beneath, stage
from rules.combat.state import FightState, Roofs
from rules.combat.views import FightView, view_of
from rules.core.cast import enter
from rules.core.character import Character
from rules.core.choices import GmCall, Offer
from rules.core.errors import RuleError
from rules.core.events import Commotion, Divided, Event, Joined, Left, Modifier, Returned, Uproar
from rules.core.grapple import release
from rules.core.layer import Viewer
from rules.core.movement import movement_effects, speed, vehicle_of
from rules.core.play import Action, Play
from rules.core.scene import Scene
from rules.core.sheet import Sheet, Stat

NAMELESS_FOE = Sheet("The rival")
_NO_CONTACT = (
    "Nobody has reached the quarry, and a fight starts at contact. "
    "To start one anyway, set a pursuer's gap to 0 with /scene edit."
)


class Fight(FightState, tag="fight"):
    """Combat in initiative order. Attacks and spells are the table's."""

    wants = (Stat.INITIATIVE, Stat.GRAPPLE, Stat.STRENGTH, Stat.BALANCE)
    settles_grapples = True

    @classmethod
    def openings(cls, scene: Scene) -> Iterator[GmCall]:
        chase, fight = scene.latest(ChaseState), scene.layer(FightState)
        if chase and (bands := engagement.bands_in_contact(scene, chase)):
            able = any(not c.helpless for band in bands for c in chase.quarry(scene, band))
            yield GmCall("fight", "Start a fight", StartFight(), on_card=able and not (fight or scene.over))

    @classmethod
    def when_absent(cls, play: Play) -> None:
        """Once no duel or route is left on the card, whoever was on its roofs is back in the street."""
        if not (play.scene.latest(FightState) or play.scene.latest(SpeedChaseState)):
            for character in play.scene.cast.values():
                character.height = 0

    def view(self, scene: Scene, viewer: Viewer) -> FightView:
        return view_of(scene, self)

    def takes_turns(self, scene: Scene) -> bool:
        return bool(self.fighters)

    def gm_plays(self, scene: Scene, npc: Character) -> bool:
        return npc.id in self.fighters

    def expects(self, scene: Scene, character: Character) -> bool:
        return character.id in self.fighters

    def offers(self, scene: Scene, character: Character) -> Iterable[Offer]:
        due = character.id in self.fighters and not character.acted
        return choosing.main_offers(scene, self, character) if due else ()

    def more_offers(self, scene: Scene, character: Character) -> Iterable[Offer]:
        due = character.id in self.fighters and not character.acted
        return choosing.more_offers(scene, self, character) if due else ()

    def gm_calls(self, scene: Scene) -> Iterator[GmCall]:
        chased = bool(scene.layer(ChaseState) and self.fighters)
        held = chased and any(
            scene.cast[who].holding and f.side is Side.PURSUING for who, f in self.fighters.items()
        )
        yield GmCall("end-fight", "Caught: end fight" if held else "End the fight", EndFight(), on_card=held)
        if chased:
            yield GmCall("barrier", "A barrier breaks contact", BreakContact())

    def modifiers(self, scene: Scene, character: Character, stat: Stat, purpose: str) -> Iterator[Modifier]:
        if stat is not Stat.MELEE or not (fighter := self.fighters.get(character.id)):
            return
        if character.prone:
            yield PRONE
        target = (
            scene.cast[fighter.aim] if fighter.aim in self.fighters else self.nearest_foe(scene, character)
        )
        if target and self.higher(character, target):
            yield HIGH_GROUND

    def react(self, play: Play, event: Event) -> None:
        scene, chase = play.scene, play.scene.layer(ChaseState)
        match event:
            case Joined(who=int(who), side=side) | Returned(who=int(who), side=side) if not chase:
                engagement.enlist(scene, self, scene.cast[who], side)
                self.fighters[who].steadied = True  # The round opened without them.
            case Divided(who=int(who), source=source) if source in self.fighters:
                self.fighters[who] = structs.replace(self.fighters[source])
                if chase:
                    chase.fighters.append(who)
            case Left(gone=gone):
                self.fighters.pop(gone, None)
            case BarrierRaised() if chase:
                part_at_barrier(play, self, chase)
            case ChaseEnded() if self.fighters and (ended := scene.latest(ChaseState)):
                engagement.go_on_alone(scene, self, ended)
            case ChaseBegan() | ChaseEnded():
                self.done = True

    def settle(self, play: Play) -> None:
        scene = play.scene
        if self.done:
            return
        if self.fighters:
            self.fought_in = scene.round
        aboard: dict[int, int] = {}
        for who, fighter in self.fighters.items():
            vehicle = vehicle_of(scene, scene.cast[who])
            self.put(scene.cast[who], aboard.setdefault(vehicle, fighter.at) if vehicle else fighter.at)
            steady(play, self, scene.cast[who])
        self._loosen(scene)
        if chase := scene.layer(ChaseState):
            engagement.review(play, self, chase)
        elif engagement.beaten(scene, self):
            engagement.end_alone(play, self, Parting.BEATEN)

    def _loosen(self, scene: Scene) -> None:
        """End the grapples of those who have come apart."""
        for who in self.fighters:
            character = scene.cast[who]
            rival = scene.cast[character.grappling] if character.grappling in self.fighters else None
            if rival and not self.in_reach(character, rival):
                release(scene, character)

    def round_opens(self, play: Play) -> None:
        for fighter in self.fighters.values():
            fighter.moved = fighter.steadied = False
            fighter.aim = None

    def round_closes(self, play: Play) -> None:
        if self.fought_in == play.scene.round:
            play.emit(Commotion(Uproar.FIGHT))
        for band in {fighter.band for fighter in self.fighters.values()}:
            self._roll_on(play.scene, band)

    def _roll_on(self, scene: Scene, band: int) -> None:
        """A moving vehicle leaves behind those on foot. Mounts and other vehicles keep up if they can."""
        fighting = [scene.cast[who] for who, fighter in self.fighters.items() if fighter.band == band]
        if pace := max((speed(scene, c) for c in fighting if vehicle_of(scene, c)), default=0):
            for character in fighting:
                borne = any(effect.carried for effect in movement_effects(scene, character))
                self.shift(character, -1, 2 * max(0, pace - borne * speed(scene, character)))
            engagement.rebase(scene, self, band)

    def end_tests(self, play: Play) -> None:
        self.settle(play)
        chase = play.scene.layer(ChaseState)
        if chase and not self.done and not self.fighters and play.scene.round >= self.resumes_after:
            engagement.resume(play, self, chase)


def comes_to_blows(scene: Scene) -> bool:
    """Whether the scene has a chase that a fight could start from."""
    chase = scene.latest(ChaseState)
    return bool(chase and engagement.bands_in_contact(scene, chase))


class StartFight(Action, frozen=True, tag="start-fight"):
    """Start a fight: where a chase has made contact, or else among all present. `foe` joins it."""

    after_end = True
    foe: Sheet | None = None
    count: int = 1
    roofs: RoofPlan | None = None

    def perform(self, play: Play) -> None:
        scene = play.scene
        fight = scene.layer(FightState)
        if comes_to_blows(scene):
            fight = self._at_contact(play, reopened(play))
        elif scene.over:
            raise RuleError("This scene is over. Press Carry on, or start a new one.")
        elif scene.layer(ChaseState) and not (fight and fight.fighters):
            raise RuleError(_NO_CONTACT)
        elif not fight:
            fight = self._among_all(play)
        elif self.roofs:
            stage(play, fight, self.roofs)
        elif not self.foe:
            raise RuleError("A fight is on already. End it with /fight end.")
        if self.foe or all(fighter.side is Side.PURSUING for fighter in fight.fighters.values()):
            enter(play, self.foe or NAMELESS_FOE, count=self.count)

    def _at_contact(self, play: Play, chase: ChaseState) -> FightState:
        bands = engagement.bands_in_contact(play.scene, chase)
        fight = self._begin(play, roofs_beneath(play, chase, bands))
        for band in bands:
            engagement.engage(play, fight, chase, band)
        return fight

    def _among_all(self, play: Play) -> FightState:
        fight = self._begin(play, None)
        for character in play.scene.cast.values():
            character.acted = False
            engagement.enlist(play.scene, fight, character)
        return fight

    def _begin(self, play: Play, beneath: Roofs | None) -> FightState:
        """The scene's fight, new if need be. One that nobody is in yet takes the roofs that are there."""
        if not (fight := play.scene.layer(FightState)):
            play.add_layer(fight := Fight())
        if not fight.fighters:
            fight.roofs = beneath
        if self.roofs:
            stage(play, fight, self.roofs)
        play.emit(FightBegan(fight.roofs.height if fight.roofs else 0))
        return fight
