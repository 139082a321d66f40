"""A crowd as a layer."""

from collections.abc import Iterator

from rules.core.character import Character
from rules.core.chases import running
from rules.core.choices import GmCall, Offer, Test
from rules.core.events import Event, Modifier, Stood
from rules.core.layer import LayerView, MovementEffect, Viewer
from rules.core.play import Play
from rules.core.position import Flight
from rules.core.scene import Scene
from rules.core.sheet import Stat
from rules.core.signals import Commotion, StayedPut, Uproar
from rules.hazards.actions import ending
from rules.hazards.crowd import jostling
from rules.hazards.crowd.rulings import Frighten, ShiftCrowd
from rules.hazards.crowd.state import CrowdState
from rules.hazards.crowd.tables import CRUSH, HAMPERED, HEMMED_IN, RESIST, RISING, Density, Motion
from rules.hazards.hazard import only_hazards

_FRIGHTS = (
    (Uproar.FIGHT, "A fight in the crowd"),
    (Uproar.LOUD_SPELL, "A loud spell in the crowd"),
    (None, "The crowd panics"),
)


class CrowdView(LayerView, frozen=True):
    """A crowd as all see it. `panic` is its rounds left; `inside` leaves out those who are above it."""

    density: Density
    motion: Motion
    panic: int
    inside: tuple[int, ...]
    hemmed_in: tuple[int, ...]
    done: bool


class Crowd(CrowdState, tag="crowd"):
    """Townsfolk in the way."""

    wants = (Stat.STRENGTH, Stat.BALANCE, Stat.REFLEX)

    def expects(self, scene: Scene, character: Character) -> bool:
        if not self.jostles(scene, character):
            return False
        return character.prone or (character.grappling is None and (self.flowing or only_hazards(scene)))

    def offers(self, scene: Scene, character: Character) -> Iterator[Offer]:
        if not (self.jostles(scene, character) and character.mobile):
            return
        if self.flowing:
            yield from jostling.current_offers(scene, self, character)
        if only_hazards(scene):
            yield from jostling.lesser_offers(self, character)
        if self.panic:
            yield from jostling.dragging(self).first(scene, character, jostling.underfoot(scene, self))

    def more_offers(self, scene: Scene, character: Character) -> Iterator[Offer]:
        yield from self.way_in(character, "Enter the crowd")
        yield from jostling.casting_offers(scene, self, character)
        if not (self.jostles(scene, character) and character.mobile):
            return
        if not only_hazards(scene):
            yield from jostling.lesser_offers(self, character)
        if self.panic or self.flowing:
            yield jostling.HIDING
        aid, needy = jostling.dragging(self), list(jostling.underfoot(scene, self))
        yield from () if self.panic else aid.first(scene, character, needy)
        yield from aid.each(scene, character, needy)

    def gm_calls(self, scene: Scene) -> Iterator[GmCall]:
        if not self.panic:
            for cause, label in _FRIGHTS:
                if not (cause and self.has_dared(scene, cause)):
                    yield GmCall(f"panic.{cause or 'now'}", label, Frighten(cause))
            motion = Motion.STANDING if self.flowing else Motion.MOVING
            label = "The crowd halts" if self.flowing else "The crowd moves off"
            yield GmCall(f"crowd.{motion}", label, ShiftCrowd(motion))
        yield from ending(self, on_card=self.deserted(scene))

    def modifiers(self, scene: Scene, character: Character, stat: Stat, test: Test) -> Iterator[Modifier]:
        if stat in HAMPERED and test.purpose != RESIST.purpose and self.hems_in(scene, character):
            yield HEMMED_IN
        if test.area and stat is Stat.REFLEX and self.presses(character):
            crush = CRUSH[self.density]
            yield Modifier(f"{crush.cover} cover", crush.reflex)

    def exposure(self, scene: Scene, attacker: Character, target: Character) -> Iterator[Modifier]:
        if self.presses(target) and not running(scene, attacker):
            crush = CRUSH[self.density]
            yield Modifier(f"{crush.cover} cover", -crush.ac)
        dodge = (target.sheet.bonus(Stat.DEXTERITY) or 0) + target.weakness(Stat.DEXTERITY)
        if dodge > 0 and not target.helpless and self.hems_in(scene, target):
            yield Modifier("target hemmed in", dodge)

    def movement(self, scene: Scene, character: Character) -> MovementEffect | None:
        crush = CRUSH[self.density]
        if self.presses(character):
            rising = RISING if self.panic and self.jostles(scene, character) else None
            return MovementEffect(crowd_density=crush.crowd_density, drag=crush.drag, rising=rising)
        return (
            MovementEffect(crowd_density=crush.crowd_density)
            if self.holds(character) and character.position.flight is Flight.LOW
            else None
        )

    def react(self, play: Play, event: Event) -> None:
        super().react(play, event)
        match event:
            case Commotion(cause=cause):
                self.frighten(play, cause)
            case Stood(who=int(who)) | StayedPut(who=int(who)) if self.flowing:
                jostling.give_way(self, play.scene.cast[who])

    def round_opens(self, play: Play) -> None:
        for who, jostled in self.people.items():
            owed, jostled.owes_round, jostled.coped = jostled.owes_round, False, False
            if owed and not play.scene.cast[who].helpless:
                jostling.lose_round(self, play, play.scene.cast[who])

    def round_closes(self, play: Play) -> None:
        for character in self.pressed(play.scene):
            due = not (self.people[character.id].coped or character.prone)
            if self.panic:
                if due:
                    jostling.keep_footing(self, play, character)
                if character.prone:
                    jostling.trample(play, character)
            elif self.flowing and due and character.acted and character.mobile:
                jostling.resist(self, play, character)

    def view(self, scene: Scene, viewer: Viewer) -> CrowdView:
        inside = [character for character in scene.cast.values() if self.presses(character)]
        return CrowdView(
            self.density,
            self.motion,
            self.panic,
            tuple(character.id for character in inside),
            tuple(character.id for character in inside if self.hems_in(scene, character)),
            self.done,
        )
