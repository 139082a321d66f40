"""What an importer made of one creature: its sheet, and what it could not read."""

from collections.abc import Collection, Mapping
from unicodedata import normalize

from msgspec import Struct, structs

from bot.importers.sheets.vocabulary import PATHFINDER_ONLY
from rules.core.bounds import BONUS, MAX_BONUSES, NUMBERS, SCORE
from rules.core.errors import MAX_NAME
from rules.core.sheet import ABILITIES, SAVES, TRAINED_ONLY, Sheet, Stat, System, Trait

_TRAITS_OF_TYPE = {
    "undead": Trait.UNDEAD,
    "construct": Trait.CONSTRUCT,
    "animal": Trait.ANIMAL,
    "elemental": Trait.BREATHLESS,
}


class Reading(Struct, frozen=True):
    """One imported creature.

    Attributes:
        sheet: Its name is empty if the source gave none.
        untrained: Totals that the source prints for skills which cannot be used without ranks.
        notes: What the reader should check before saving.
    """

    sheet: Sheet
    untrained: dict[str, int] = {}
    notes: tuple[str, ...] = ()

    @property
    def found(self) -> dict[str, bool]:
        """For each thing that the rules use, whether it was read."""
        sheet = self.sheet
        grapple = "cmb" if sheet.system is System.PF1 else Stat.GRAPPLE
        return {
            "size": sheet.size is not None,
            "speed": any(s is not None for s in (sheet.speed, sheet.fly, sheet.swim, sheet.climb)),
            "hit points": sheet.hp is not None,
            "AC": sheet.ac is not None,
            "touch AC": sheet.touch is not None,
            **{stat.title_case: stat in sheet.bonuses for stat in (Stat.INITIATIVE, *SAVES)},
            **{stat.title_case: stat in sheet.abilities for stat in ABILITIES},
            "base attack": sheet.bab is not None,
            "grapple": Stat.GRAPPLE in sheet.bonuses or grapple in sheet.bonuses,
            "skills": sheet.complete,
        }

    @property
    def missing(self) -> list[str]:
        """What the rules use and the source did not give."""
        return [name for name, read in self.found.items() if not read]


def assemble(
    sheet: Sheet,
    bonuses: Mapping[str, int | None],
    *,
    unranked: Collection[str] = (),
    notes: tuple[str, ...] = (),
) -> Reading:
    """Finish a sheet with its bonuses. A number that no creature could have is left out, as unread."""
    known = {
        str(name): bonus
        for name, bonus in list(bonuses.items())[:MAX_BONUSES]
        if bonus is not None and bonus in BONUS and len(name) <= MAX_NAME
    }
    untrained = {name: bonus for name, bonus in known.items() if name in TRAINED_ONLY and name in unranked}
    absurd = [
        name
        for name, allowed in NUMBERS.items()
        if (value := getattr(sheet, name)) is not None and value not in allowed
    ]
    finished = structs.replace(
        sheet,
        name=normalize("NFC", " ".join(sheet.name[: 4 * MAX_NAME].split()))[:MAX_NAME].strip(),
        abilities={ability: score for ability, score in sheet.abilities.items() if (score or 0) in SCORE},
        bonuses={name: bonus for name, bonus in known.items() if name not in untrained},
        system=System.PF1
        if sheet.system is System.DND35 and not PATHFINDER_ONLY.isdisjoint(known) and Stat.SPOT not in known
        else sheet.system,
        **dict.fromkeys(absurd),
    )
    return Reading(finished, untrained, notes)


def traits_of_type(creature_type: str) -> frozenset[Trait]:
    """What follows from a type and its subtypes, such as "Elemental (Fire)"."""
    words = creature_type.lower().replace("(", " ").replace(")", " ").replace(",", " ").split()
    traits = {_TRAITS_OF_TYPE[word] for word in words[:1] if word in _TRAITS_OF_TYPE}
    subtypes = {"fire": Trait.FIREPROOF, "elemental": Trait.BREATHLESS}
    return frozenset(traits | {trait for word, trait in subtypes.items() if word in words[1:]})
