"""One check or save of any kind, and rolling it for a character."""

from msgspec import Struct, structs

from rules.core.character import Character
from rules.core.checks import check, roll
from rules.core.choices import Entry, Test
from rules.core.events import Audience, Event, Modifier
from rules.core.play import Play
from rules.core.sheet import System, title_of


class Untrained(Event, frozen=True, tag="untrained"):
    """A character cannot try a skill that needs training."""

    skill: str


class BonusLacking(Event, frozen=True, tag="bonus-lacking"):
    """A skill has been rolled at +0, as the sheet gives neither it nor its ability."""

    skill: str


class Asked(Struct, frozen=True, omit_defaults=True):
    """A roll to make, against the GM's own DC. `name` is a `Stat`, or any skill with its speciality."""

    name: str
    dc: int | None = None
    modifier: int = 0
    under_water: bool = False

    def within(self, system: System) -> "Asked":
        """The same roll, under a game's own name for it."""
        return structs.replace(self, name=str(system.skills_for(self.name)[0]))

    @property
    def title(self) -> str:
        """Its name as the books print it."""
        return title_of(self.name)

    @property
    def purpose(self) -> str:
        """The key of its die, which also says what was asked for."""
        return self.title + " under water" * self.under_water

    @property
    def test(self) -> Test:
        """The roll."""
        return Test(
            self.purpose,
            (self.name,),
            self.dc or 0,
            secret_dc=self.dc is None,
            under_water=self.under_water,
            final=True,
            exact=(Modifier("circumstance", self.modifier),) if self.modifier else (),
        )

    def make(
        self, play: Play, character: Character, entry: Entry | None, audience: Audience = Audience.ALL
    ) -> None:
        """Roll it, with whatever the scene's layers add."""
        asked = self.within(play.scene.system)
        given = entry is not None and (entry.bonus is not None or entry.total is not None)
        if not (given or character.sheet.can_try(asked.name)):
            play.emit(Untrained(asked.title, who=character.id, audience=audience))
            return
        (roll if self.dc is None else check)(play, character, asked.test, entry, audience)
        if not given and character.sheet.bonus(asked.name) is None:
            play.emit(BonusLacking(asked.title, who=character.id, audience=audience))
