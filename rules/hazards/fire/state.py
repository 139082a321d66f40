"""The state of a fire, and where in it everyone is."""

from rules.core.character import Character, Health, Influence
from rules.core.errors import RuleError
from rules.core.play import Play
from rules.core.scene import Scene
from rules.hazards.fire.events import CrossedFlames
from rules.hazards.fire.tables import DEEPEST, EXIT_ROUNDS, NPCS_PANIC, SMOKE_SAVE, STRIDE
from rules.hazards.hazard import Hazard, Presence


class Occupant(Presence):
    """One character in a fire.

    Attributes:
        steps: How far they are from the way out.
        choked: The saves against smoke that they have failed.
        charred: Each damaged item, with its damage so far.
        lit: The last round in which they caught fire. `scorched`, `steadied` and `ran` are the last in which
            they took the flames' damage, saved against panic, and set off at a run.
        running: They have set off, and will have moved once it is known that they kept their feet.
    """

    steps: int = 0
    in_flames: bool = False
    choked: int = 0
    charred: tuple[tuple[str, int], ...] = ()
    lit: int = 0
    scorched: int = 0
    steadied: int = 0
    ran: int = 0
    running: bool = False


def alight(character: Character) -> bool:
    """Whether the character is alive and on fire."""
    return (
        bool(character.effects and character.effect(Influence.BURNS)) and character.health is not Health.DEAD
    )


class FireState(Hazard[Occupant]):
    """The fire itself. With no `building`, it is only those who are alight or in flames."""

    title = "fire"
    command = "/fire start"
    settings = (EXIT_ROUNDS, SMOKE_SAVE, NPCS_PANIC)

    building: bool = False
    wooden: bool = True
    water: bool = False

    def newcomer(self, scene: Scene) -> Occupant:
        return Occupant(steps=EXIT_ROUNDS.of(scene) * STRIDE)

    def in_flames(self, character: Character) -> bool:
        """Whether the character stands in flames."""
        return character.id in self.people and self.people[character.id].in_flames

    def endangers(self, character: Character) -> bool:
        """Whether it is doing the character any harm."""
        return self.holds(character) or alight(character) or self.in_flames(character)

    def beside(self, one: Character, other: Character) -> bool:
        """Whether two are both outside, or both inside and less than a round apart."""
        ours, theirs = self.people[one.id], self.people[other.id]
        return ours.inside == theirs.inside and (not ours.inside or abs(ours.steps - theirs.steps) < STRIDE)

    def cross(self, play: Play, character: Character, *, inside: bool) -> None:
        if inside and not self.building:
            raise RuleError("No building is on fire here. Set one alight with /fire start.")
        occupant = self.people[character.id]
        occupant.steps, occupant.in_flames = STRIDE * inside, False
        super().cross(play, character, inside=inside)

    def place(self, play: Play, character: Character, steps: int) -> None:
        """Put a character so far from the way out, which at no distance they take."""
        if steps > 0:
            self.people[character.id].steps = min(steps, DEEPEST * STRIDE)
        else:
            self.cross(play, character, inside=False)

    def move(self, play: Play, character: Character, rounds: int) -> None:
        """Take a character so many rounds deeper in."""
        self.place(play, character, self.people[character.id].steps + rounds * STRIDE)

    def leave_flames(self, play: Play, character: Character) -> None:
        """Take a character out of any flames that they are in."""
        if self.in_flames(character):
            self.people[character.id].in_flames = False
            play.emit(CrossedFlames(False, who=character.id))
