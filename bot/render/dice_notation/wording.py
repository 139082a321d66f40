"""A roll as markdown: each die and term, and a total."""

from typing import assert_never

from bot.render.dice_notation.rolling import Die, Rolled
from bot.render.dice_notation.terms import (
    Arithmetic,
    Attacks,
    Dice,
    Group,
    Labelled,
    Number,
    Operation,
    Request,
    Signed,
)
from bot.render.text import clip, listing, plain, width

_SHOWN_AS = {"*": "×", "-": "−", "/": "÷"}


def worded(request: Request, results: list[Rolled], room: int) -> str:
    """The comment and a line for each result. Where `room` is short, the dice go first and no total does."""
    head = f"{plain(request.comment)}:" if request.comment else ""
    unrolled = listing(f"“{plain(clip(words, 20))}”" for words in request.unrolled)
    foot = f"\n-# Read as a comment, and not counted: {unrolled}." if unrolled else ""

    def message(lines: list[str]) -> str:
        return (f"{head} {lines[0]}".lstrip() if len(lines) == 1 else "\n".join([head, *lines])) + foot

    in_full = message([f"{_working(result)} = **{result.total}**" for result in results])
    if width(in_full) <= room:
        return in_full
    totals = ", ".join(f"**{result.total}**" for result in results)
    tail = f" (too many dice to list) = {totals}"
    sum_alone = _working(results[0], faces=False)
    return message([clip(sum_alone, room - width(message([tail])) - 1) + tail])


def _working(result: Rolled, *, faces: bool = True, struck: bool = False) -> str:
    if faces and not result.kept and not struck:
        return f"~~{_working(result, struck=True)}~~"
    parts = [_working(part, faces=faces, struck=struck) for part in result.parts]
    match term := result.term:
        case Number(typed):
            return typed
        case Dice(count, sides, operations):
            shown = ", ".join(_die(die, sides, struck=struck) for die in result.dice)
            return f"{count}d{sides}{_typed(operations)}" + (f" ({shown})" if faces else "")
        case Group(_, operations):
            return f"({', '.join(parts)}){_typed(operations)}"
        case Signed(sign):
            return _SHOWN_AS.get(sign, sign) + parts[0]
        case Labelled(_, label):
            return f"{parts[0]} {plain(f'[{label}]')}"
        case Arithmetic(_, sign):
            return f" {_SHOWN_AS.get(sign, sign)} ".join(parts)
        case Attacks():
            raise AssertionError("Each attack is rolled as a sum of its own.")
    assert_never(term)


def _typed(operations: tuple[Operation, ...]) -> str:
    return "".join(operation.typed for operation in operations)


def _die(die: Die, sides: int, *, struck: bool) -> str:
    """A die's faces, with its highest and lowest in bold. Strikes cannot nest, so `struck` omits them."""
    face = f"**{die.value}**" if die.value in (1, sides) else str(die.value)
    shown = "→".join([*map(str, die.earlier), face]) + "!" * die.exploded
    return shown if die.kept or struck else f"~~{shown}~~"
