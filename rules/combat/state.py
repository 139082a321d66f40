"""Where each fighter stands. A fight is laid out along one line, which on a roof runs beside the eave."""

from msgspec import Struct

from rules.chase.state import Side
from rules.core.character import Character, Flight
from rules.core.layer import Layer
from rules.core.scene import Scene

SQUARE = 5
CLEAR_PAST = 100
FIRST_EDGE = 10
RIDGE = 20
ROOF_LENGTH = 40


class Roofs(Struct, frozen=True):
    """A row of like roofs with an alley after each, the first beginning at 0.

    Attributes:
        staged: The GM put the fight up here, so a chase that it interrupts goes on in the street.
    """

    height: int
    alley: int
    sloped: bool = False
    staged: bool = False

    @property
    def period(self) -> int:
        """Feet from the start of one roof to the start of the next."""
        return ROOF_LENGTH + self.alley

    def ends(self, at: int) -> tuple[int, int]:
        """The two ends of the roof at a place on the line."""
        start = at - at % self.period
        return start, start + ROOF_LENGTH


class Fighter(Struct, omit_defaults=True):
    """One character's part in a fight.

    Attributes:
        band: The chase's band that they fight over. Each band has a line of its own.
        at: Feet along the line.
        edge: Feet from the edge, while on a roof.
        gap: The gap last given to the chase. If the chase has another, the GM has moved them.
        moved: They have made one move this turn, and have one action left.
        steadied: They have made this round's check on a slope.
        aim: Whom they have picked this turn, if not the nearest foe.
    """

    side: Side
    band: int = 0
    at: int = 0
    edge: int = FIRST_EDGE
    gap: int = 0
    hanging: bool = False
    moved: bool = False
    steadied: bool = False
    aim: int | None = None


class FightState(Layer):
    """The state of a fight.

    Attributes:
        rears: For each band, where its hindmost quarry last stood. Those still closing measure from there.
        fought_in: The last round in which anyone fought.
        resumes_after: The round in which the first pursuers get through a barrier.
    """

    title = "fight"
    command = "/chase fight"

    fighters: dict[int, Fighter] = {}
    roofs: Roofs | None = None
    rears: dict[int, int] = {}
    fought_in: int = 0
    resumes_after: int = 0

    def roof_under(self, character: Character) -> Roofs | None:
        """The roofs, for a character who stands on one."""
        return self.roofs if character.height and character.flight is Flight.GROUND else None

    def distance(self, one: Character, other: Character) -> int:
        """The feet between two fighters. A diagonal counts as its longer side."""
        ours, theirs = self.fighters[one.id], self.fighters[other.id]
        across = abs(ours.edge - theirs.edge) if one.height and other.height else 0
        return max(abs(ours.at - theirs.at), across, abs(one.height - other.height))

    def same_footing(self, one: Character, other: Character) -> bool:
        """Whether one fighter could get to another with no leap or climb."""
        if one.flight is not Flight.GROUND or not self.roofs or not (one.height or other.height):
            return True
        ours, theirs = (self.roofs.ends(self.fighters[c.id].at) for c in (one, other))
        return one.height == other.height and ours == theirs

    def in_reach(self, one: Character, other: Character) -> bool:
        """Whether one fighter can lay hands on another."""
        return self.distance(one, other) <= SQUARE and self.same_footing(one, other)

    def others(self, scene: Scene, character: Character) -> list[Character]:
        """Those who share a fighter's line, and are still conscious."""
        band = self.fighters[character.id].band
        near = (scene.cast[who] for who, fighter in self.fighters.items() if fighter.band == band)
        return [other for other in near if other is not character and other.conscious]

    def nearest_foe(self, scene: Scene, character: Character) -> Character | None:
        """Whom a fighter is grappling, or else the closest of the other side."""
        if character.grappling in self.fighters:
            return scene.cast[character.grappling]
        side = self.fighters[character.id].side
        foes = (other for other in self.others(scene, character) if self.fighters[other.id].side is not side)
        return min(foes, key=lambda foe: self.distance(character, foe), default=None)

    def way_from(self, character: Character, other: Character | None) -> int:
        """Which way along the line, +1 or −1, leads away from another. At a tie the quarry runs on."""
        fighter = self.fighters[character.id]
        apart = fighter.at - self.fighters[other.id].at if other else 0
        return 1 if apart > 0 or (not apart and fighter.side is Side.FLEEING) else -1

    def room(self, character: Character, way: int, feet: int) -> int:
        """How much of a move along the line there is roof for."""
        if not (roofs := self.roof_under(character)):
            return feet
        at = self.fighters[character.id].at
        start, end = roofs.ends(at)
        return max(0, min(feet, end - at if way > 0 else at - start))

    def put(self, character: Character, at: int) -> None:
        """Set a fighter's place on the line. On the roofs, a place over an alley is the eave before it."""
        roofs = self.roof_under(character)
        self.fighters[character.id].at = min(at, roofs.ends(at)[1]) if roofs else at

    def shift(self, character: Character, way: int, feet: int) -> None:
        """Move a fighter along the line, no farther than the end of their roof."""
        self.fighters[character.id].at += way * self.room(character, way, feet)

    def higher(self, character: Character, other: Character) -> bool:
        """Whether one fighter stands farther up a sloped roof than another."""
        roofs = self.roof_under(character)
        if not (roofs and roofs.sloped and self.roof_under(other) and self.same_footing(character, other)):
            return False
        return self.fighters[character.id].edge > self.fighters[other.id].edge
