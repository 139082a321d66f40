"""The state of a fire, and where in it everyone is."""

from rules.core.bounds import ROUND, in_range
from rules.core.character import TRAPPED, Character, Health, Influence
from rules.core.choices import Test
from rules.core.errors import Remedy, RuleError
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.settings import MOMENTS
from rules.hazards.fire.events import CrossedFlames
from rules.hazards.fire.tables import (
    DEEPEST,
    EXIT_ROUNDS,
    NPCS_PANIC,
    OBSTACLES,
    ROUND_FEET,
    SMOKE_SAVE,
)
from rules.hazards.hazard import Hazard, Presence


class Occupant(Presence):
    """One character in a fire.

    Attributes:
        choked: The saves against smoke that they have failed.
        charred: Each damaged item, with its damage so far.
        lit: The last round in which they caught fire. `scorched`, `steadied`, `ran` and `dragged` are the
            last in which the flames hurt them, and they saved against panic, ran and were dragged.
        sought: They are, or were, someone to save.
        upright: The last round in which they rushed or fought the flames, and so could not keep low.
    """

    in_flames: bool = False
    choked: int = 0
    charred: tuple[tuple[str, int], ...] = ()
    lit: int = 0
    scorched: int = 0
    steadied: int = 0
    ran: int = 0
    dragged: int = 0
    sought: bool = False
    upright: int = 0


def alight(character: Character) -> bool:
    """Whether the character is alive and on fire."""
    return (
        bool(character.effects and character.effect(Influence.BURNS)) and character.health is not Health.DEAD
    )


class FireState(Hazard[Occupant]):
    """The fire itself. With no `building`, it is only those who are alight or in flames.

    Attributes:
        at_door: The party has come to the rescue, and so starts just inside.
        last_round: The round at whose close anyone still trapped is lost.
        held: The rounds that have been added to that.
        obstacle: Which of the `OBSTACLES` is in the rescuers' way.
    """

    title = "fire"
    how_to_start = Remedy.START_FIRE
    indoors = True
    settings = (EXIT_ROUNDS, SMOKE_SAVE, NPCS_PANIC, MOMENTS)

    building: bool = False
    wooden: bool = True
    water: bool = False
    at_door: bool = False
    last_round: int = 0
    held: int = 0
    obstacle: int | None = None

    def newcomer(self, scene: Scene) -> Occupant:
        return Occupant()

    def start_depth(self, scene: Scene) -> int:
        if self.at_door and EXIT_ROUNDS.key not in scene.settings:
            return self.entry_depth()
        return EXIT_ROUNDS.of(scene) * ROUND_FEET

    def entry_depth(self) -> int:
        return ROUND_FEET

    def depth(self, character: Character) -> int:
        """The feet from a character to the way out, or 0 outside."""
        return character.position.within.get(self.key(), 0)

    @property
    def rush(self) -> Test:
        """This round's roll to go at a rush."""
        return OBSTACLES[self.obstacle or 0].test

    def victims(self, scene: Scene) -> list[Character]:
        """The living who are trapped inside."""
        return [c for c in self.inside(scene) if TRAPPED in c.effects] if self.last_round else []

    def exposed(self, scene: Scene) -> list[Character]:
        """Those whom the building can harm. The trapped lie low, and only time is against them."""
        return [c for c in self.inside(scene) if TRAPPED not in c.effects]

    def in_flames(self, character: Character) -> bool:
        """Whether the character stands in flames."""
        return character.id in self.people and self.people[character.id].in_flames

    def endangers(self, character: Character) -> bool:
        """Whether it is doing the character any harm."""
        return self.holds(character) or alight(character) or self.in_flames(character)

    def cross(self, play: Play, character: Character, *, inside: bool) -> None:
        if inside and not self.building:
            raise RuleError("No building is on fire here.", Remedy.START_FIRE)
        super().cross(play, character, inside=inside)

    def place(self, play: Play, character: Character, feet: int) -> None:
        """Put a character so many feet from the way out, which at no distance they take."""
        self.cross(play, character, inside=feet > 0)
        if feet > 0:
            self.put(character, min(feet, DEEPEST * ROUND_FEET))

    def move(self, play: Play, character: Character, rounds: int) -> None:
        """Take a character so many rounds deeper in."""
        self.place(play, character, self.depth(character) + rounds * ROUND_FEET)

    def leave_flames(self, play: Play, character: Character) -> None:
        """Take a character out of any flames that they are in."""
        if self.in_flames(character):
            self.people[character.id].in_flames = False
            play.emit(CrossedFlames(False, who=character.id))

    def validate(self, scene: Scene) -> None:
        super().validate(scene)
        in_range(
            "the feet into a fire", range(DEEPEST * ROUND_FEET + 1), *map(self.depth, self.inside(scene))
        )
        in_range("the saves failed against smoke", ROUND, *(person.choked for person in self.people.values()))
        in_range("a fire's obstacle", range(len(OBSTACLES)), self.obstacle or 0)
