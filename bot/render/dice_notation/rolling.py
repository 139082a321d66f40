"""Throwing the dice of a request, and adding them up."""

import operator
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeVar, assert_never

from bot.render.dice_notation.terms import (
    Arithmetic,
    Attacks,
    Dice,
    Group,
    Labelled,
    Number,
    Operation,
    Request,
    Selector,
    Signed,
    Term,
    Verb,
    within,
)
from rules.core.errors import RuleError

MAX_DICE = 1000
MAX_ROLLS = 20
MAX_TOTAL_DIGITS = 15

_SIGNS: dict[str, Callable[[Fraction | int, Fraction | int], Fraction | float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "==": operator.eq,
    "!=": operator.ne,
}


@dataclass(eq=False)
class Die:
    """One die. `earlier` holds what it showed before it was rolled again, raised or lowered."""

    value: int
    earlier: list[int] = field(default_factory=list)
    kept: bool = True
    exploded: bool = False

    def turn_to(self, value: int) -> None:
        self.earlier.append(self.value)
        self.value = value


@dataclass(eq=False)
class Rolled:
    """A term's exact value, with its own dice or the results of the terms inside it."""

    term: Term
    value: Fraction
    parts: Sequence["Rolled"] = ()
    dice: Sequence[Die] = ()
    kept: bool = True

    @property
    def total(self) -> int:
        """The value without its fraction."""
        return int(self.value)


_Member = TypeVar("_Member", Die, Rolled)


def roll(request: Request) -> list[Rolled]:
    """One result for each time and each attack that was asked for."""
    terms = list(within(request.term))
    lengths = {len(term.bonuses) for term in terms if isinstance(term, Attacks)} or {1}
    if len(lengths) > 1:
        raise RuleError("Each list of bonuses, such as +11/+6, must be for the same number of attacks.")
    attacks = lengths.pop()
    if not 1 <= request.times * attacks <= MAX_ROLLS:
        raise RuleError(f"I can make from 1 to {MAX_ROLLS} separate rolls at once.")
    roller = _Roller(_with_edge(request, terms))
    results = [roller.roll(request.term, nth) for _ in range(request.times) for nth in range(attacks)]
    if any(abs(result.total) >= 10**MAX_TOTAL_DIGITS for result in results):
        raise RuleError(f"A total can have {MAX_TOTAL_DIGITS} digits at most.")
    return results


def _with_edge(request: Request, terms: list[Term]) -> dict[int, Dice]:
    """What to throw in place of the first d20, by that term's identity."""
    if request.edge is None:
        return {}
    best = Selector(request.edge.value, 1)
    keep = Operation(Verb.KEEP, (best,), f"k{best.by}1")
    match next((term for term in terms if isinstance(term, Dice) and term.sides == 20), None):
        case Dice(1, _, operations) as d20:
            return {id(d20): Dice(2, 20, (*operations, keep))}
        case Dice(2, _, (Operation(Verb.KEEP, keep.selectors),)):
            return {}
    raise RuleError("Advantage and disadvantage need a single d20, as in 1d20+5 adv. Put # before a comment.")


class _Roller:
    """Throws the dice of one request, up to the limit."""

    def __init__(self, replaced: dict[int, Dice]) -> None:
        self._replaced = replaced
        self._thrown = 0

    def roll(self, term: Term, attack: int) -> Rolled:
        match term:
            case Number(typed):
                return Rolled(term, Fraction(typed))
            case Dice():
                return self._dice(self._replaced.get(id(term), term))
            case Group(terms, operations):
                parts = [self.roll(inner, attack) for inner in terms]
                for operation in operations:
                    _keep_or_drop(operation, parts)
                return Rolled(term, sum((part.value for part in parts if part.kept), Fraction()), parts)
            case Signed() | Labelled():
                part = self.roll(term.term, attack)
                negated = isinstance(term, Signed) and term.sign == "-"
                return Rolled(term, -part.value if negated else part.value, [part])
            case Attacks(inner, bonuses):
                bonus = bonuses[attack]
                return self.roll(
                    Arithmetic(inner, "-" if bonus < 0 else "+", Number(str(abs(bonus)))), attack
                )
            case Arithmetic(left, sign, right):
                parts = [self.roll(left, attack), self.roll(right, attack)]
                return Rolled(term, _worked_out(parts[0].value, sign, parts[1].value), parts)
        assert_never(term)

    def _face(self, sides: int) -> int:
        self._thrown += 1
        if self._thrown > MAX_DICE:
            raise RuleError(f"A roll can take {MAX_DICE:,} dice at most, counting those rolled again.")
        return random.randrange(sides) + 1

    def _dice(self, term: Dice) -> Rolled:
        dice = [Die(self._face(term.sides)) for _ in range(term.count)]
        for operation in term.operations:
            self._operate(operation, dice, term.sides)
        counted = any(operation.verb is Verb.COUNT for operation in term.operations)
        return Rolled(term, Fraction(sum(1 if counted else die.value for die in dice if die.kept)), dice=dice)

    def _operate(self, operation: Operation, dice: list[Die], sides: int) -> None:
        match operation.verb:
            case Verb.KEEP | Verb.DROP | Verb.COUNT:
                _keep_or_drop(operation, dice)
            case Verb.REROLL | Verb.REROLL_ONCE:
                self._reroll(operation, dice, sides)
            case Verb.EXPLODE | Verb.EXPLODE_ONE:
                self._explode(operation, dice, sides)
            case Verb.AT_LEAST | Verb.AT_MOST:
                bound = max if operation.verb is Verb.AT_LEAST else min
                face = bound(selector.number or 0 for selector in operation.selectors)
                for die in dice:
                    if die.kept and bound(die.value, face) != die.value:
                        die.turn_to(face)

    def _reroll(self, operation: Operation, dice: list[Die], sides: int) -> None:
        while dice := _picked(operation, dice, sides):
            for die in dice:
                die.turn_to(self._face(sides))
            if operation.verb is Verb.REROLL_ONCE:
                return

    def _explode(self, operation: Operation, dice: list[Die], sides: int) -> None:
        if operation.verb is Verb.EXPLODE and any(each.by in "hl" for each in operation.selectors):
            raise RuleError("Dice explode on a face, as in 3d6! or 3d6e>4.")
        fresh = dice
        while picked := _picked(operation, fresh, sides):
            once = operation.verb is Verb.EXPLODE_ONE
            fresh = []
            for die in picked[:1] if once else picked:
                die.exploded = True
                fresh.append(Die(self._face(sides)))
            dice += fresh
            if once:
                return


def _worked_out(left: Fraction, sign: str, right: Fraction) -> Fraction:
    try:
        return Fraction(_SIGNS[sign](left, right))
    except ZeroDivisionError:
        raise RuleError("I cannot divide by zero.") from None


def _picked(operation: Operation, members: Sequence[_Member], top_face: int = 0) -> list[_Member]:
    """Those still kept that any of an operation's selectors picks, in their order."""
    kept = [member for member in members if member.kept]
    picked: set[_Member] = set()
    for selector in operation.selectors:
        number = top_face if selector.number is None else selector.number
        if selector.by in "hl":
            picked.update(sorted(kept, key=lambda member: member.value, reverse=selector.by == "h")[:number])
        else:
            picked.update(member for member in kept if _SIGNS[selector.by](member.value, number))
    return [member for member in kept if member in picked]


def _keep_or_drop(operation: Operation, members: Sequence[_Member]) -> None:
    dropping = operation.verb is Verb.DROP
    if dropping and any(
        each.by in "hl" and (each.number or 0) >= len(members) for each in operation.selectors
    ):
        raise RuleError(f"“{operation.typed}” would drop every die. To add dice, put + between them.")
    if len(members) == 1 and operation.typed in ("k", "kh", "kl"):
        raise RuleError("There is only one die to keep. For the better of two d20s, roll 1d20 adv.")
    picked = set(_picked(operation, members))
    for member in members:
        member.kept &= (member in picked) != dropping
