"""Dice notation, by the d20 library. It is large, so it is not imported until `/roll` is first used."""

import re
from itertools import accumulate
from typing import NamedTuple

import d20  # type: ignore[import-untyped]

from bot.importers.sheets.vocabulary import plain_characters
from bot.render.text import plain
from rules.core.cast import one_line
from rules.core.errors import RuleError

MAX_LENGTH = 200
MAX_DICE = 1000
MAX_DEPTH = 10
MAX_DIGITS = 6

_EXAMPLES = "Try 1d20+5, 4d6kh3 or d%."
_LABEL = re.compile(r"\[.*?\]")
# A comment starts at "#", or at a word. The library's own rule would take the "d" of
# "1d20 + d" or the "kh3" of "4d6 kh3" for one, and quietly roll what came before.
_COMMENT = re.compile(
    r"#|(?<= )(?:[^\W\d_]{3}|[^\W\d_]{2}(?: |$)|\d+(?:st|nd|rd|th)|<[@#:]|[^\w()\[*/%<>=!+,.×÷-])"
)
_ADVANTAGE = re.compile(r"^(?:adv|dis|(?:dis)?advantage|k[hl])$", re.I)
_RESPELLED = (
    (r"^(?=[+-] ?\d+ ?$)", "1d20"),
    (r"(?<=\d) ?d ?(?=[\d%])", "d"),
    (r"(?<![a-z])d%", "d100"),  # The library's own d% gives 0, 10 … 90.
    (r"(?<=\d) (?=[kp][hl]\d)", ""),
    (r"(?<=\d)(k[hl]|d[hl])(?![\da-z])", r"\g<1>1"),
    (r"(?<=\d)d(?=[hl]\d)", "p"),
    (r"d(\d+)!(?![=\d<>])", r"d\1e\1"),
    (r"(?<=[\d)]) ?[x×] ?(?=[\d(])", "*"),
    ("÷", "/"),
)


class Thrown(NamedTuple):
    """A roll, as markdown: each die and term, the total, and any words that followed the dice."""

    working: str
    total: int
    comment: str


class _Operator(d20.SetOperator):  # type: ignore[misc]
    def keep(self, target: d20.Number) -> None:
        """Select once. The library sorts the dice again for each one, which takes seconds for 1,000."""
        kept = self.select(target)
        for value in target.keptset:
            if value not in kept:
                value.drop()


class _Roller(d20.Roller):  # type: ignore[misc]
    def _eval_operatedset(self, node: d20.ast.OperatedSet) -> d20.Number:
        target = self._eval(node.value)
        for operation in map(_Operator.from_ast, node.operations):
            operation.operate(target)
            target.operations.append(operation)
        return target


class _Working(d20.MarkdownStringifier):  # type: ignore[misc]
    """The library's markdown, with the user's labels and the times sign made inert."""

    def _str_binop(self, node: d20.BinOp) -> str:
        return f"{self._stringify(node.left)} {node.op.replace('*', '×')} {self._stringify(node.right)}"

    def _stringify(self, node: d20.Number) -> str:
        node.annotation = node.annotation and plain(node.annotation.strip())
        return str(super()._stringify(node))


def throw(typed: str) -> Thrown:
    """Roll what a user typed, or refuse it at once."""
    if len(typed) > MAX_LENGTH:
        raise RuleError(f"A roll can be {MAX_LENGTH} characters long at most.")
    try:
        dice, comment = _split(one_line(plain_characters(typed)))
        if _ADVANTAGE.search(comment):
            raise RuleError("To keep the better of two d20s, roll 2d20kh1; for the worse, 2d20kl1.")
        rolled = _Roller(d20.RollContext(MAX_DICE)).roll(dice)
        return Thrown(_Working().stringify(rolled.expr.roll), rolled.total, plain(comment))
    except d20.TooManyRolls:
        raise RuleError(f"A roll can take {MAX_DICE:,} dice at most, counting those rolled again.") from None
    except d20.RollSyntaxError:
        raise RuleError(f"I cannot read “{typed}” as dice. {_EXAMPLES}") from None
    except d20.RollError as error:
        raise RuleError(f"{error} {_EXAMPLES}") from None


def _split(text: str) -> tuple[str, str]:
    """The dice, in the library's spelling, and the words after them."""
    masked = _LABEL.sub(lambda label: "[" + "0" * (len(label[0]) - 2) + "]", text)
    start = _COMMENT.search(masked)
    at = start.start() if start else len(text)
    pieces = re.split(r"(\[.*?\])", text[:at])
    _check_size("".join(pieces[::2]))
    pieces[::2] = map(_respelled, pieces[::2])
    return "".join(pieces).strip(), text[at:].strip(" #")


def _respelled(dice: str) -> str:
    dice = dice.lower()
    for theirs, ours in _RESPELLED:
        dice = re.sub(theirs, ours, dice)
    return dice


def _check_size(dice: str) -> None:
    if re.search(rf"\d{{{MAX_DIGITS + 1}}}", dice):
        raise RuleError(f"A number in a roll can have {MAX_DIGITS} digits at most.")
    depths = accumulate((sign == "(") - (sign == ")") for sign in dice)
    if max(depths, default=0) > MAX_DEPTH or re.search(rf"(?:[+-] ?){{{MAX_DEPTH}}}", dice):
        raise RuleError(f"A roll can be nested {MAX_DEPTH} deep at most.")
