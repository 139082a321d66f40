"""A fight as a layer, and starting one."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from rules.cast import enter
from rules.character import Character
from rules.chase.events import BarrierRaised, ChaseBegan, ChaseEnded
from rules.chase.pursuit import Pursuit, Side
from rules.chase.rulings import reopened
from rules.choices import Lever, Offer
from rules.combat import choosing, engagement
from rules.combat.events import FightBegan, Parting
from rules.combat.field import Field, Roofs
from rules.combat.melee import PRONE
from rules.combat.roofs import HIGH_GROUND, steady
from rules.combat.rulings import BreakContact, EndFight, part_at_barrier
from rules.combat.staging import RoofPlan, roofs_beneath, stage
from rules.combat.views import FightView, view_of
from rules.errors import RuleError
from rules.events import Commotion, Divided, Event, Joined, Left, Modifier, Returned, Uproar
from rules.grapple import release
from rules.layer import Viewer
from rules.movement import goings, speed, vehicle_of
from rules.play import Action, Play
from rules.route.course import Course
from rules.scene import Scene
from rules.sheet import Sheet, Stat

NAMELESS_FOE = Sheet("The rival")
_NO_CONTACT = (
    "Nobody has reached the quarry, and a fight starts at contact. "
    "To start one anyway, set a pursuer's gap to 0 with /scene edit."
)


class Fight(Field, tag="fight"):
    """Combat in initiative order. Attacks and spells are the table's."""

    wants = (Stat.INITIATIVE, Stat.GRAPPLE, Stat.STRENGTH, Stat.BALANCE)
    settles_grapples = True

    @classmethod
    def openings(cls, scene: Scene) -> Iterator[Lever]:
        chase, field = scene.latest(Pursuit), scene.layer(Field)
        if chase and (bands := engagement.bands_in_contact(scene, chase)):
            able = any(not c.helpless for band in bands for c in chase.quarry(scene, band))
            yield Lever("fight", "Start a fight", StartFight(), on_card=able and not (field or scene.over))

    @classmethod
    def stand_in(cls, play: Play) -> None:
        """Once no duel or route is left on the card, whoever was on its roofs is back in the street."""
        if not (play.scene.latest(Field) or play.scene.latest(Course)):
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

    def levers(self, scene: Scene) -> Iterator[Lever]:
        chased = bool(scene.layer(Pursuit) and self.fighters)
        held = chased and any(
            scene.cast[who].holding and f.side is Side.PURSUING for who, f in self.fighters.items()
        )
        yield Lever("end-fight", "Caught: end fight" if held else "End the fight", EndFight(), on_card=held)
        if chased:
            yield Lever("barrier", "A barrier breaks contact", BreakContact())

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
        scene, chase = play.scene, play.scene.layer(Pursuit)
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
            case ChaseEnded() if self.fighters and (ended := scene.latest(Pursuit)):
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
        if chase := scene.layer(Pursuit):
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
                borne = any(going.carried for going in goings(scene, character))
                self.shift(character, -1, 2 * max(0, pace - borne * speed(scene, character)))
            engagement.rebase(scene, self, band)

    def end_tests(self, play: Play) -> None:
        self.settle(play)
        chase = play.scene.layer(Pursuit)
        if chase and not self.done and not self.fighters and play.scene.round >= self.resumes_after:
            engagement.resume(play, self, chase)


def comes_to_blows(scene: Scene) -> bool:
    """Whether the scene has a chase that a fight could start from."""
    chase = scene.latest(Pursuit)
    return bool(chase and engagement.bands_in_contact(scene, chase))


class StartFight(Action, frozen=True, tag="start-fight"):
    """Start a fight: where a chase has made contact, or else among all present. `foe` joins it."""

    after_end = True
    foe: Sheet | None = None
    count: int = 1
    roofs: RoofPlan | None = None

    def perform(self, play: Play) -> None:
        scene = play.scene
        field = scene.layer(Field)
        if comes_to_blows(scene):
            field = self._at_contact(play, reopened(play))
        elif scene.over:
            raise RuleError("This scene is over. Press Carry on, or start a new one.")
        elif scene.layer(Pursuit) and not (field and field.fighters):
            raise RuleError(_NO_CONTACT)
        elif not field:
            field = self._among_all(play)
        elif self.roofs:
            stage(play, field, self.roofs)
        elif not self.foe:
            raise RuleError("A fight is on already. End it with /fight end.")
        if self.foe or all(fighter.side is Side.PURSUING for fighter in field.fighters.values()):
            enter(play, self.foe or NAMELESS_FOE, count=self.count)

    def _at_contact(self, play: Play, chase: Pursuit) -> Field:
        bands = engagement.bands_in_contact(play.scene, chase)
        field = self._begin(play, roofs_beneath(play, chase, bands))
        for band in bands:
            engagement.engage(play, field, chase, band)
        return field

    def _among_all(self, play: Play) -> Field:
        field = self._begin(play, None)
        for character in play.scene.cast.values():
            character.acted = False
            engagement.enlist(play.scene, field, character)
        return field

    def _begin(self, play: Play, beneath: Roofs | None) -> Field:
        """The scene's fight, new if need be. One that nobody is in yet takes the roofs that are there."""
        if not (field := play.scene.layer(Field)):
            play.add_layer(field := Fight())
        if not field.fighters:
            field.roofs = beneath
        if self.roofs:
            stage(play, field, self.roofs)
        play.emit(FightBegan(field.roofs.height if field.roofs else 0))
        return field
