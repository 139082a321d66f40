"""The roofs that the GM puts a fight on, where no route has any."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from rules.combat.events import LeaptRoofs, LeftHanging
from rules.core.character import Character
from rules.core.checks import chance
from rules.core.choices import Entry
from rules.core.districts import STOREY
from rules.core.harm import drop
from rules.core.jumps import JUMP, jump
from rules.core.plans import Attempt, End, Roll
from rules.core.play import Play
from rules.core.position import SQUARE
from rules.core.scene import Scene
from rules.core.terrain import Break, Rooftop, Terrain, WayOver

ROOF_LENGTH = 40
WIDEST = 30
_EVEN_ODDS = 0.5


class Roofs(Struct, Terrain, omit_defaults=True):
    """A row of like roofs with an alley after each. One of them begins at `origin`."""

    height: int
    alley: int
    sloped: bool = False
    origin: int = 0

    @property
    def period(self) -> int:
        """Feet from the start of one roof to the start of the next."""
        return ROOF_LENGTH + self.alley

    def roof_at(self, along: int) -> Rooftop:
        """Over an alley, it is the roof before."""
        start = along - (along - self.origin) % self.period
        return Rooftop(start, start + ROOF_LENGTH, self.height, self.sloped)

    def next_break(self, scene: Scene, character: Character, heading: int) -> Break | None:
        position = character.position
        if not (position.height and position.afoot):
            return None
        roof = self.roof_at(position.along)
        feet = roof.end - position.along if heading > 0 else position.along - roof.start
        return Break(max(0, feet), self.alley, position.height, "the alley")

    def ways_over(self, scene: Scene, character: Character, heading: int) -> Sequence[WayOver]:
        """An NPC jumps by default at even odds, and an absent player only if sure."""
        plan = jump(self.alley, mounted=character.position.mount is not None)
        odds = chance(scene, character, plan.test)
        perils = f"Over a {self.alley}-ft alley, with a {character.position.height}-ft drop."
        by_default = odds >= (_EVEN_ODDS if character.player is None else 1)
        return [
            WayOver(JUMP, "Jump", plan.test, None, perils, partial(self._leap, plan, heading), by_default)
        ]

    def _leap(self, plan: Roll, heading: int, play: Play, character: Character, entry: Entry) -> int:
        position = character.position
        match Attempt(play, character, {JUMP: entry}).follow(plan):
            case End.ACROSS:
                position.along += heading * (self.alley + SQUARE)
                play.emit(LeaptRoofs(who=character.id))
            case End.HANGING_FAR:
                position.along, position.hanging = position.along + heading * self.alley, position.height
                play.emit(LeftHanging(who=character.id))
            case _:
                drop(play, character)
        return 0

    def place(self, character: Character, along: int) -> None:
        character.position.along = along
        if character.position.height and character.position.afoot:
            self.lift(character)

    def rebuild(
        self, play: Play, along: int, storeys: int | None, sloped: bool | None, alley: int | None
    ) -> None:
        """All the roofs change alike, and everyone stays where they stood on theirs."""
        old_period = self.period
        self.height, self.alley = STOREY * storeys if storeys else self.height, alley or self.alley
        self.sloped = self.sloped if sloped is None else sloped
        for position in (c.position for c in play.scene.cast.values() if c.position.height):
            number, feet = divmod(position.along - self.origin, old_period)
            position.height, position.along = self.height, self.origin + number * self.period + feet
            position.hanging = position.hanging and self.height

    def lift(self, character: Character) -> None:
        """Stand a character on the roof above them, or over an alley on the eave before it."""
        position = character.position
        position.height, position.along = self.height, min(position.along, self.roof_at(position.along).end)
