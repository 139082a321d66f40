"""One check or save of any kind, and rolling it for a character."""

import re
from collections.abc import Iterator

from msgspec import Struct, structs

from rules.core.character import Character
from rules.core.checks import check, roll
from rules.core.choices import Entry, Test
from rules.core.events import Audience, Event, Modifier
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.sheet import Sheet, Stat

_BASED_ON = {
    Stat.DEXTERITY: "fly, pick pocket, sleight of hand",
    Stat.INTELLIGENCE: "alchemy, appraise, craft, decipher script, forgery, knowledge, linguistics, "
    "martial lore, psicraft, read lips, scry, spellcraft, truespeak",
    Stat.WISDOM: "autohypnosis, control shape, innuendo, intuit direction, profession, sense motive, "
    "survival, wilderness lore",
    Stat.CHARISMA: "animal empathy, bluff, disguise, gather information, perform, use magic device, "
    "use psionic device",
}
OTHER_SKILLS = {skill: ability for ability, skills in _BASED_ON.items() for skill in skills.split(", ")}
"""The skills that no rule here rolls by itself, each with its ability."""


class Untrained(Event, frozen=True, tag="untrained"):
    """A character cannot try a skill that needs training."""

    skill: str


class BonusLacking(Event, frozen=True, tag="bonus-lacking"):
    """A skill has been rolled at +0, as the sheet gives neither it nor its ability."""

    skill: str


class Asked(Struct, frozen=True, omit_defaults=True):
    """A roll to make. `name` is a `Stat`, or one of the other skills with any speciality in brackets."""

    name: str
    dc: int | None = None
    modifier: int = 0
    under_water: bool = False

    @property
    def stat(self) -> Stat | None:
        """Its stat, unless it is one of the other skills."""
        return None if self.name.partition(" (")[0] in OTHER_SKILLS else Stat(self.name)

    @property
    def title(self) -> str:
        """Its name as the books print it."""
        skill, bracket, speciality = self.name.partition(" (")
        return (
            self.stat.title_case
            if self.stat
            else skill.title().replace(" Of ", " of ") + bracket + speciality
        )

    @property
    def purpose(self) -> str:
        """The key of its die, which also says what was asked for."""
        return self.title + " under water" * self.under_water

    def test(self, character: Character, given: int | None = None) -> Test:
        """The roll, for one character. `given` is their bonus in one of the other skills."""
        modifiers = [Modifier("circumstance", self.modifier)] if self.modifier else []
        if self.stat is None:
            modifiers.insert(
                0, Modifier(self.title, (self.bonus(character.sheet) or 0) if given is None else given)
            )
            if weakness := character.weakness(self._ability):
                modifiers.append(Modifier(f"{self._ability.title_case} damage", weakness))
        stats = (self.stat,) if self.stat else ()
        return Test(
            self.purpose,
            stats,
            self.dc or 0,
            tuple(modifiers),
            secret_dc=self.dc is None,
            under_water=self.under_water,
        )

    @property
    def _ability(self) -> Stat:
        return OTHER_SKILLS[self.name.partition(" (")[0]]

    def bonus(self, sheet: Sheet) -> int | None:
        """What the sheet gives for it, or else for its ability."""
        if self.stat:
            return sheet.bonus(self.stat)
        words = re.findall(r"\w+", self.name)
        listed = (bonus for name, bonus in sheet.bonuses.items() if re.findall(r"\w+", name) == words)
        return next(listed, sheet.bonus(self._ability))

    def _from_layers(self, scene: Scene, character: Character, test: Test) -> Iterator[Modifier]:
        """Layers know only stats, so one of the other skills takes what they give a skill of its sort."""
        like = Stat.ESCAPE_ARTIST if self._ability is Stat.DEXTERITY else Stat.DIPLOMACY
        for layer in scene.active:
            yield from layer.modifiers(scene, character, like, test)

    def make(
        self, play: Play, character: Character, entry: Entry | None, audience: Audience = Audience.ALL
    ) -> None:
        """Roll it, with whatever the scene's layers add."""
        given = entry.bonus if entry else None
        if self.stat and given is None and not character.sheet.can_try(self.stat):
            play.emit(Untrained(self.title, who=character.id, audience=audience))
            return
        test = self.test(character, given)
        if self.stat is None:
            test = structs.replace(
                test, modifiers=(*test.modifiers, *self._from_layers(play.scene, character, test))
            )
        (roll if self.dc is None else check)(play, character, test, entry, audience)
        if self.stat is None and given is None and self.bonus(character.sheet) is None:
            play.emit(BonusLacking(self.title, who=character.id, audience=audience))
