"""What every hazard shares: who is inside it, and coming to someone's aid."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import partial
from typing import Generic, NamedTuple, Self, TypeVar

from msgspec import Struct

from rules.core.cast import single_out
from rules.core.character import Character, Flight, Health
from rules.core.choices import Entry, Offer
from rules.core.errors import RuleError
from rules.core.events import Divided, Event, Joined, Left, Packing, Returned
from rules.core.layer import Layer
from rules.core.play import Play
from rules.core.scene import Scene

_AID_MENU = "Help someone"


class Presence(Struct, omit_defaults=True):
    """One character's part in a hazard. Every field holds an immutable value."""

    inside: bool = False


P = TypeVar("P", bound=Presence)


class CrossedHazard(Event, frozen=True, tag="crossed-hazard"):
    """A character has gone into, or come out of, the hazard with this title."""

    title: str
    inside: bool


class HazardEnded(Event, frozen=True, tag="hazard-ended"):
    """The GM has ended the hazard with this title."""

    title: str


class Hazard(Layer, Generic[P]):
    """A layer that some of the cast are inside.

    Attributes:
        everyone: The GM has named nobody, so newcomers are inside too.
        spared: If it was saved with players in it, the names of those who were not. It covers any other.
        people: The whole cast, inside or not.
        away: The parts of those who have left the scene, and may come back to them.
    """

    everyone: bool = True
    spared: tuple[str, ...] | None = None
    people: dict[int, P] = {}
    away: dict[int, P] = {}

    def newcomer(self, scene: Scene) -> P:
        """The part of someone to whom nothing has happened yet."""
        raise NotImplementedError

    @classmethod
    def laid(cls, play: Play, names: str | None) -> Self:
        """The scene's hazard of this kind, new if need be. Names change whom it covers."""
        found = play.scene.layer(cls)
        hazard = found or cls()
        if not found:
            hazard.begin(play)
        if not found or names is not None:
            hazard.cover(play, names)
        return hazard

    def begin(self, play: Play) -> None:
        """Lay the hazard on the scene, with nobody inside yet."""
        play.add_layer(self)
        self.people = {who: self.newcomer(play.scene) for who in play.scene.cast}

    def cover(self, play: Play, names: str | None) -> None:
        """Put those named inside and the rest outside; with no names, everyone inside."""
        self.everyone, self.spared = names is None, None
        covered = (
            play.scene.cast if names is None else {character.id for character in single_out(play, names)}
        )
        if names is not None and not covered:
            raise RuleError("I found no name in who. Give names with commas, or leave it out for everyone.")
        for who, presence in self.people.items():
            presence.inside = who in covered

    def cross(self, play: Play, character: Character, *, inside: bool) -> None:
        """Take a character in or out."""
        if self.holds(character) != inside:
            self.people[character.id].inside = inside
            play.emit(CrossedHazard(self.title, inside, who=character.id))

    def end(self, play: Play) -> None:
        """End it at the GM's word."""
        self.done = True
        play.emit(HazardEnded(self.title))

    def holds(self, character: Character) -> bool:
        """Whether the character is inside."""
        presence = self.people.get(character.id)  # An earlier layer hears of a newcomer before this one does.
        return presence is not None and presence.inside

    def inside(self, scene: Scene) -> list[Character]:
        """The living who are inside."""
        return [c for c in scene.cast.values() if self.holds(c) and c.health is not Health.DEAD]

    def deserted(self, scene: Scene) -> bool:
        """Whether the scene has a cast, and none of them is alive inside."""
        return bool(scene.cast) and not self.inside(scene)

    def way_in(self, character: Character, label: str, note: str = "") -> Iterator[Offer]:
        """Going in, which costs nothing, for someone who is outside."""
        if not self.holds(character) and character.mobile:
            yield Offer(f"enter-{self.title}", label, self._enter, free=True, note=note)

    def _enter(self, play: Play, character: Character, entry: Entry) -> None:
        self.cross(play, character, inside=True)

    def react(self, play: Play, event: Event) -> None:
        match event:
            case Returned(who=int(who)) if who in self.away:
                self.people[who] = self.away.pop(who)
            case Joined(who=int(who)) | Returned(who=int(who)):
                self.people[who] = self.newcomer(play.scene)
                self.people[who].inside = self._awaits(play.scene.cast[who])
            case Divided(who=int(who), source=source):
                self.people[who] = copy(self.people[source])
            case Left(gone=gone):
                part = self.people.pop(gone)
                if play.scene.may_return(gone):
                    self.away[gone] = part
            case Packing():
                players = [c for c in play.scene.cast.values() if c.player is not None]
                if not self.everyone and any(map(self.holds, players)):
                    self.spared = tuple(c.name.casefold() for c in players if not self.holds(c))

    def _awaits(self, newcomer: Character) -> bool:
        """Whether a newcomer starts inside."""
        if self.spared is None or newcomer.player is None:
            return self.everyone
        return newcomer.name.casefold() not in self.spared


def grounded(character: Character) -> bool:
    """Whether the character is at street level, and neither in the air nor on a roof."""
    return character.flight is Flight.GROUND and not character.height


def running(scene: Scene, character: Character) -> bool:
    """Whether the character is passing through in a chase."""
    return any(layer.runs(scene, character) for layer in scene.active)


def busy(scene: Scene, character: Character) -> bool:
    """Whether a chase or a fight has a use for the character's action."""
    return any(layer.expects(scene, character) for layer in scene.active if not isinstance(layer, Hazard))


def only_hazards(scene: Scene) -> bool:
    """Whether nobody is busy, so that the hazards must fill the round."""
    if all(isinstance(layer, Hazard) for layer in scene.active):
        return True
    return not any(busy(scene, character) for character in scene.cast.values())


class Aid(NamedTuple):
    """Something that one character does for another. `label` has a place for whom."""

    key: str
    label: str
    note: str
    do: Callable[[Character, Play, Character, Entry], None]

    def first(self, scene: Scene, rescuer: Character, needy: Iterable[Character]) -> Iterator[Offer]:
        """One button, which helps a player's character first. In a chase or fight, an NPC may be the foe."""
        target = None
        for character in needy:  # This runs for every rescuer on every press, so it stops as soon as it can.
            if character.player is not None:
                target = character
                break
            target = target or character
        if target and (target.player is not None or not busy(scene, rescuer)):
            yield Offer(self.key, self.label.format("someone"), partial(self.do, target), note=self.note)

    def each(self, needy: Iterable[Character]) -> Iterator[Offer]:
        """A menu of all who need it."""
        for target in needy:
            label = self.label.format(target.name)
            yield Offer(f"{self.key}.{target.id}", label, partial(self.do, target), _AID_MENU, note=self.note)
