"""A creature's numbers, as far as these rules use them."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct, structs


class System(StrEnum):
    """The games whose rules a sheet or a scene can follow."""

    DND35 = "3.5"
    PF1 = "pf1"
    DND5E = "5e"
    PF2E = "pf2e"

    @property
    def full_name(self) -> str:
        """The name that people know it by."""
        return {"3.5": "3.5", "pf1": "Pathfinder", "5e": "5e", "pf2e": "Pathfinder 2e"}[self]


class Size(StrEnum):
    """Creature sizes, smallest first."""

    FINE = "Fine"
    DIMINUTIVE = "Diminutive"
    TINY = "Tiny"
    SMALL = "Small"
    MEDIUM = "Medium"
    LARGE = "Large"
    HUGE = "Huge"
    GARGANTUAN = "Gargantuan"
    COLOSSAL = "Colossal"

    @property
    def steps(self) -> int:
        """How many sizes above Medium this is."""
        return _SIZES.index(self) - _SIZES.index(Size.MEDIUM)

    @property
    def special(self) -> int:
        """The modifier on grapples, bull rushes and trips."""
        return 4 * self.steps

    @property
    def ordinary(self) -> int:
        """The modifier on attack rolls and armour class."""
        return (8, 4, 2, 1, 0, -1, -2, -4, -8)[_SIZES.index(self)]


_SIZES = tuple(Size)


class Stat(StrEnum):
    """Everything that the rules roll a d20 for."""

    STRENGTH = "str"
    DEXTERITY = "dex"
    CONSTITUTION = "con"
    INTELLIGENCE = "int"
    WISDOM = "wis"
    CHARISMA = "cha"
    FORTITUDE = "fort"
    REFLEX = "ref"
    WILL = "will"
    INITIATIVE = "init"
    MELEE = "melee"
    GRAPPLE = "grapple"
    BALANCE = "balance"
    BLUFF = "bluff"
    CLIMB = "climb"
    CONCENTRATION = "concentration"
    DIPLOMACY = "diplomacy"
    DISABLE_DEVICE = "disable device"
    ESCAPE_ARTIST = "escape artist"
    HANDLE_ANIMAL = "handle animal"
    HEAL = "heal"
    HIDE = "hide"
    INTIMIDATE = "intimidate"
    JUMP = "jump"
    KNOWLEDGE_LOCAL = "knowledge (local)"
    LISTEN = "listen"
    MOVE_SILENTLY = "move silently"
    OPEN_LOCK = "open lock"
    RIDE = "ride"
    SEARCH = "search"
    SENSE_MOTIVE = "sense motive"
    SPOT = "spot"
    SURVIVAL = "survival"
    SWIM = "swim"
    TUMBLE = "tumble"
    USE_ROPE = "use rope"

    @property
    def title_case(self) -> str:
        """The name as the books print it."""
        return "Knowledge (local)" if self is Stat.KNOWLEDGE_LOCAL else self.name.replace("_", " ").title()

    @property
    def ability(self) -> "Stat":
        """The ability that this roll is based on."""
        return _KEY_ABILITY.get(self, self)


_BASED_ON = {
    Stat.STRENGTH: (Stat.MELEE, Stat.GRAPPLE, Stat.CLIMB, Stat.JUMP, Stat.SWIM),
    Stat.DEXTERITY: (
        Stat.REFLEX,
        Stat.INITIATIVE,
        Stat.BALANCE,
        Stat.ESCAPE_ARTIST,
        Stat.HIDE,
        Stat.MOVE_SILENTLY,
        Stat.OPEN_LOCK,
        Stat.RIDE,
        Stat.TUMBLE,
        Stat.USE_ROPE,
    ),
    Stat.CONSTITUTION: (Stat.FORTITUDE, Stat.CONCENTRATION),
    Stat.INTELLIGENCE: (Stat.DISABLE_DEVICE, Stat.KNOWLEDGE_LOCAL, Stat.SEARCH),
    Stat.WISDOM: (Stat.WILL, Stat.HEAL, Stat.LISTEN, Stat.SENSE_MOTIVE, Stat.SPOT, Stat.SURVIVAL),
    Stat.CHARISMA: (Stat.BLUFF, Stat.DIPLOMACY, Stat.HANDLE_ANIMAL, Stat.INTIMIDATE),
}
_KEY_ABILITY = {stat: ability for ability, stats in _BASED_ON.items() for stat in stats}

ABILITIES = tuple(_BASED_ON)
SAVES = (Stat.FORTITUDE, Stat.REFLEX, Stat.WILL)
SKILLS = tuple(s for s in Stat if s not in (*ABILITIES, *SAVES, Stat.INITIATIVE, Stat.MELEE, Stat.GRAPPLE))
TRAINED_ONLY = frozenset({Stat.TUMBLE, Stat.DISABLE_DEVICE, Stat.OPEN_LOCK, Stat.KNOWLEDGE_LOCAL})

PATHFINDER_STAND_INS = {
    Stat.BALANCE: "acrobatics",
    Stat.JUMP: "acrobatics",
    Stat.TUMBLE: "acrobatics",
    Stat.HIDE: "stealth",
    Stat.MOVE_SILENTLY: "stealth",
    Stat.LISTEN: "perception",
    Stat.SEARCH: "perception",
    Stat.SPOT: "perception",
    Stat.OPEN_LOCK: "disable device",
    Stat.GRAPPLE: "cmb",
}


class Trait(StrEnum):
    """What a creature is, where a rule cares."""

    UNDEAD = "undead"
    CONSTRUCT = "construct"
    BREATHLESS = "breathless"
    FIREPROOF = "fireproof"
    SEWER_DWELLER = "sewer dweller"
    ANIMAL = "animal"
    QUADRUPED = "quadruped"
    SEES_INVISIBLE = "sees invisible"


class Sheet(Struct, frozen=True, omit_defaults=True):
    """What is known of a creature. None, or a missing key, means unknown.

    Attributes:
        abilities: Scores. A key that maps to None is a creature with no such score, which is not a 0.
        hit_dice: In 5e and Pathfinder 2e, its level.
        bonuses: Totals, under the system's own lower-case names, such as "athletics", "dex save" or "cmb".
            A bonus for one task alone is keyed by that `Stat`, and wins.
        complete: The sheet lists every skill that the creature is trained in.
    """

    name: str
    size: Size | None = None
    speed: int | None = None
    fly: int | None = None
    swim: int | None = None
    climb: int | None = None
    hp: int | None = None
    hit_dice: int | None = None
    ac: int | None = None
    touch: int | None = None
    bab: int | None = None
    cmd: int | None = None
    abilities: dict[Stat, int | None] = {}
    bonuses: dict[str, int] = {}
    traits: frozenset[Trait] = frozenset()
    flammables: tuple[str, ...] = ()
    complete: bool = False
    system: System = System.DND35

    @property
    def bulk(self) -> Size:
        """The size that the rules use: Medium unless the sheet says otherwise."""
        return self.size or Size.MEDIUM

    @property
    def unliving(self) -> bool:
        """Whether it is undead or a construct, which take no nonlethal damage."""
        return not self.traits.isdisjoint((Trait.UNDEAD, Trait.CONSTRUCT))

    @property
    def breathes(self) -> bool:
        """Whether smoke and water can choke it."""
        return not self.unliving and Trait.BREATHLESS not in self.traits

    @property
    def prefers_the_air(self) -> bool:
        """Whether it flies faster than it walks."""
        return (self.fly or 0) > (self.speed or 0)

    def lacks(self, ability: Stat) -> bool:
        """Whether the creature is known to have no such score at all."""
        return self.abilities.get(ability, 0) is None or (ability is Stat.CONSTITUTION and self.unliving)

    def listed(self, stat: Stat) -> int | None:
        """The total printed for this roll, or for what stands in for it."""
        if stat in self.bonuses or self.system is not System.PF1:
            return self.bonuses.get(stat)
        return self.bonuses.get(PATHFINDER_STAND_INS.get(stat, stat))

    def knowing(self, bonuses: Mapping[Stat, int] | Mapping[str, int]) -> "Sheet":
        """The same sheet, with these totals written on it."""
        given = {str(stat): bonus for stat, bonus in bonuses.items()}
        return structs.replace(self, bonuses={**self.bonuses, **given})

    def filled_from(self, other: "Sheet") -> "Sheet":
        """The same sheet, with what it does not know taken from another."""
        theirs = {name: value for name, value in structs.asdict(other).items() if getattr(self, name) is None}
        return structs.replace(
            self,
            **theirs,
            abilities=other.abilities | self.abilities,
            bonuses=other.bonuses | self.bonuses,
            traits=other.traits | self.traits,
            flammables=self.flammables or other.flammables,
            system=other.system if self.system is System.DND35 else self.system,
        )

    def settles(self, stat: Stat) -> bool:
        """Whether its bonus for a roll is the whole of it, and not only a stand-in from the ability."""
        if self.listed(stat) is not None:
            return True
        whole = stat in ABILITIES or (self.complete and stat in SKILLS)
        whole |= stat in (Stat.MELEE, Stat.GRAPPLE) and self.bab is not None
        return whole and self.can_try(stat) and self.bonus(stat) is not None

    def can_try(self, stat: Stat) -> bool:
        """Whether the roll is open to it: a full sheet without a trained-only skill rules that skill out."""
        if self.system is System.PF1 and stat is Stat.TUMBLE:
            return True
        return not (self.complete and stat in TRAINED_ONLY and self.listed(stat) is None)

    def bonus(self, stat: Stat) -> int | None:
        """The bonus for a roll: as listed, else worked out from its ability, else unknown."""
        if (listed := self.listed(stat)) is not None:
            return listed
        if stat is Stat.MELEE and (grapple := self.listed(Stat.GRAPPLE)) is not None:
            special = -self.bulk.ordinary if self.system is System.PF1 else self.bulk.special
            return grapple - special + self.bulk.ordinary
        modifier = self._modifier(stat.ability)
        if modifier is None:
            return None
        if stat is Stat.MELEE:
            return modifier + (self.bab or 0) + self.bulk.ordinary
        if stat is Stat.GRAPPLE:
            return modifier + (self.bab or 0) + self.bulk.special
        return modifier

    def _modifier(self, ability: Stat) -> int | None:
        if ability not in self.abilities:
            return self.bonuses.get(ability)
        score = self.abilities[ability]
        return 0 if score is None else ability_modifier(score)


def ability_modifier(score: int) -> int:
    """Half of what a score is above or below 10, rounded down."""
    return (score - 10) // 2
