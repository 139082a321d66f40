"""A way past a stretch, as a tree of rolls and what follows from each.

The dice walk the tree in `stride`, and `forecast` weighs the same tree, so the odds cannot drift from play.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import NamedTuple, TypeAlias

from rules.chase.route.tables import Pace
from rules.core.choices import Test


class End(Enum):
    """Where a try leaves the runner."""

    ACROSS = auto()
    STALLED = auto()
    HANGING_NEAR = auto()
    HANGING_FAR = auto()
    SPRAWLED_NEAR = auto()
    SPRAWLED_FAR = auto()
    FALLEN = auto()


class Incident(StrEnum):
    """Something that happens on the way, to the runner or to the crossing."""

    STUMBLED = auto()
    NEAR_THING = auto()
    HEADWAY = auto()
    CAUGHT_LINE = auto()
    EXPOSED = auto()
    COLLAPSED = auto()
    LADDER_PLACED = auto()
    LADDER_LOST = auto()
    BRIDGE_LOWERED = auto()
    BRIDGE_JAMMED = auto()
    HOOK_SET = auto()
    HOOK_LOOSE = auto()  # told to everyone as HOOK_SET
    HOOK_FELL = auto()
    STAIRS_TAKEN = auto()
    CLATTERED = auto()


class Roll(NamedTuple):
    """A check. Each of `failed` applies from a miss by its number, smallest first.

    Attributes:
        hidden: Only the GM sees the roll.
        might_be: The DCs that it may come to, for all that the runner knows.
    """

    test: Test
    passed: "Plan"
    failed: tuple[tuple[int, "Plan"], ...]
    hidden: bool = False
    might_be: Sequence[int] = ()

    def after(self, missed_by: int) -> "Plan":
        """What follows a miss by so much, or by 0."""
        return next((plan for margin, plan in reversed(self.failed) if missed_by >= margin), self.passed)


class Pay(NamedTuple):
    """Feet of movement, on top of the ground covered."""

    feet: int
    then: "Plan"


class Mark(NamedTuple):
    """An incident."""

    incident: Incident
    then: "Plan"


class Harm(NamedTuple):
    """Damage that is not from a slip into the depths."""

    dice: int
    sides: int
    cause: str
    nonlethal: bool
    then: "Plan"


Plan: TypeAlias = Roll | Pay | Mark | Harm | End


def tests_in(plan: Plan) -> Iterator[Test]:
    """Every roll that a plan may call for."""
    if isinstance(plan, Roll):
        yield plan.test
        for branch in (plan.passed, *(branch for _, branch in plan.failed)):
            yield from tests_in(branch)
    elif not isinstance(plan, End):
        yield from tests_in(plan.then)


class Means(StrEnum):
    """The kinds of way past a stretch."""

    JUMP = "jump"
    CROSSING = "crossing"
    HOOK = "hook"
    ROUND = "round"
    THROUGH = "through"


@dataclass(frozen=True, eq=False)
class Way:
    """One way past a stretch, at one pace. Ways are cached, so each is its own identity.

    Attributes:
        name: What its button says. It is public, whatever the runner knows.
        test: The check that it turns on, as the runner knows it.
        extra: The feet that it costs when all goes well, beyond the ground covered.
        perils: What failure costs. `{drop}` stands for the height.
        if_unsound: What it would come to if the crossing were dangerous, where the runner cannot tell.
    """

    means: Means
    name: str
    plan: Plan
    test: Test | None = None
    extra: int = 0
    perils: str = ""
    pace: Pace | None = None
    if_unsound: Plan | None = None

    @cached_property
    def key(self) -> str:
        """The key of its offer."""
        return f"{self.means}.{self.pace}" if self.pace else self.means.value

    @cached_property
    def tests(self) -> tuple[Test, ...]:
        """One test for each purpose that it may roll for."""
        plans = (self.plan, self.if_unsound or End.ACROSS)
        return tuple({test.purpose: test for plan in plans for test in tests_in(plan)}.values())
