"""A game's list of skills, read from its file in `data/`."""

from functools import lru_cache
from importlib.resources import files

from msgspec import Struct, toml


class SkillList(Struct, frozen=True, forbid_unknown_fields=True, eq=False):
    """What one game calls its rolls, all in lower case.

    Attributes:
        based_on: Its skills and saves, under their abilities.
        tasks: The skills that it rolls for a task, where that is not the skill of the same name.
        trained_only: The tasks and skills that nobody may try untrained.
        speed: A human's.
    """

    based_on: dict[str, tuple[str, ...]]
    tasks: dict[str, tuple[str, ...]] = {}
    trained_only: frozenset[str] = frozenset()
    speed: int = 30

    @property
    def skills(self) -> list[str]:
        """Every skill and save, in alphabetical order."""
        return sorted(skill for skills in self.based_on.values() for skill in skills)

    def ability_of(self, skill: str) -> str | None:
        """The ability behind one of its skills, such as "craft (traps)" or "sailing lore"."""
        family = "lore" if skill.endswith(" lore") else skill.partition(" (")[0]
        return next((ability for ability, of in self.based_on.items() if skill in of or family in of), None)

    def task_of(self, skill: str) -> str | None:
        """The most usual task that a skill is rolled for, where that goes by another name."""
        return next((task for task, skills in self.tasks.items() if skills[0] == skill), None)


SKILL_LISTS = {
    system: toml.decode(files("rules.systems").joinpath(f"data/{system}.toml").read_bytes(), type=SkillList)
    for system in ("3.5", "pf1", "5e", "pf2e")
}
_REMEMBERED = 4096


@lru_cache(_REMEMBERED)
def skills_for(system: str, roll: str) -> tuple[str, ...]:
    """The skills that a game rolls for a task, for one of its own skills, or for another game's."""
    own = SKILL_LISTS[system]
    if roll in own.tasks or own.ability_of(roll):
        return own.tasks.get(roll, (roll,))
    task = task_behind(roll)
    return own.tasks.get(task, (task,))


@lru_cache(_REMEMBERED)
def task_behind(skill: str) -> str:
    """The task that any game rolls this skill for, or else the skill itself."""
    return next(filter(None, (each.task_of(skill) for each in SKILL_LISTS.values())), skill)
