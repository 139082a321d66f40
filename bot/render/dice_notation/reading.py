"""Reading what was typed around a sum of dice: how many times, advantage, and a comment."""

import re
from itertools import accumulate

from pyparsing import ParseException

from bot.importers.sheets.vocabulary import plain_characters
from bot.render.dice_notation.grammar import ORDINAL, WORDS, parse
from bot.render.dice_notation.terms import Arithmetic, Dice, Edge, Labelled, Request, Term, within
from rules.core.cast import one_line
from rules.core.errors import RuleError

MAX_LENGTH = 200
MAX_DEPTH = 10

_TIMES = re.compile(r"(\d+)(?: ?# ?(?=[\d(+-]|d[\d%])| (?=\d*d[\d%]))", re.I)
_LABEL = r"\[.*?\]"
_MARKED_COMMENT = r"(?:#|(?<!\S)!(?![=<>\d]|$)).*"
_EDGE = re.compile(
    rf"{_LABEL}|{_MARKED_COMMENT}|(?<!\S)(?:no|not|without|take|of) \w+"  # These are passed over.
    r"|(?:^| )(?P<bracket>\()?(?:with |at )?(?P<edge>dis(?:adv(?:antage)?)?|adv(?:antage)?)"
    r"(?(bracket)\)|(?!\w|['-][a-z]))",
    re.I,
)
# What may follow the dice. Anything else is a slip in the dice themselves, such as "+ str" or "r1".
_COMMENT = re.compile(
    rf"{_MARKED_COMMENT}|[,:;] |(?<= )(?:(?![a-z][\d<>=%]|d$|k[hl]\b)\(?[^\W\d]|{ORDINAL}|<a?[@#:]"
    r"|[^\w()\[*/%<>=!+,.×÷-])",
    re.I,
)
_LIKE_A_SUM = re.compile(
    r"(?<!\w)\d*d(?:\d+|%)\S*|\+ ?\w\S*|(?:[*×÷]|(?<!\S)[x/]|-|\b(?:plus|minus|times)) ?\d+\b", re.I
)


def read(typed: str) -> Request:
    """Understand what a user typed, or refuse it at once."""
    if len(typed) > MAX_LENGTH:
        raise RuleError(f"A roll can be {MAX_LENGTH} characters long at most.")
    text, times = one_line(plain_characters(typed)), 1
    if repeated := _TIMES.match(text):
        text, times = text[repeated.end() :], int(repeated[1])
    _check_depth(text)
    text, edges = _without_edges(text)
    if edges and not re.match(r"[\d(+-]|d[\d%]", text, re.I):
        text = f"1d20 {text}".strip()
    try:
        term, rest = parse(text)
        if text[0] in "+-" and not any(isinstance(inner, Dice) for inner in within(term)):
            term, rest = parse("1d20" + text)
    except ParseException:
        raise _unreadable(typed) from None
    if rest and not _COMMENT.match(text, len(text) - len(rest)):
        raise _unreadable(typed)
    _check_comparisons(term)
    unmarked = re.sub(_MARKED_COMMENT, "", rest)
    unrolled = tuple(found.rstrip(",.;)") for found in _LIKE_A_SUM.findall(unmarked))
    if not unrolled and _is_last_label(unmarked.strip("() "), term):
        term, rest = Labelled(term, unmarked.strip("() "), bare=True), rest.removeprefix(unmarked)
    edge = edges.pop() if len(edges) == 1 else None  # One of each cancel out.
    return Request(term, times, edge, re.sub(r"^(?:[#!]|[,:;] )", "", rest).strip(" ,"), unrolled)


def _unreadable(typed: str) -> RuleError:
    return RuleError(f"I cannot read “{typed}” as dice. Try 1d20+5, 4d6k3 or 1d8 slashing + 3 # a comment.")


def _without_edges(text: str) -> tuple[str, set[Edge]]:
    """Take out the words for advantage, wherever they stand outside a label or a marked comment."""
    words = [found["edge"].lower() for found in _EDGE.finditer(text) if found["edge"]]
    edges = {Edge.DISADVANTAGE if word.startswith("dis") else Edge.ADVANTAGE for word in words}
    return _EDGE.sub(lambda found: "" if found["edge"] else found[0], text).strip(), edges


def _is_last_label(words: str, term: Term) -> bool:
    """Tell whether closing words are one more label, as "fire" is in 1d8 slashing + 1d6 fire."""
    others = any(isinstance(inner, Labelled) and inner.bare for inner in within(term))
    return others and re.fullmatch(WORDS, words) is not None


def _check_depth(text: str) -> None:
    dice = re.sub(f"{_LABEL}|{_MARKED_COMMENT}", "", text)
    # Each sign in a run is one level more, for as long as the brackets after it last.
    signs = sum(len(run.replace(" ", "")) - 1 for run in re.findall(r"(?:[+-] ?)+(?=[\d(dD.])", dice))
    brackets = max(accumulate((sign == "(") - (sign == ")") for sign in dice), default=0)
    if signs + brackets > MAX_DEPTH or re.search(rf"(?:[+-] ?){{{MAX_DEPTH + 1}}}", dice):
        raise RuleError(f"A roll can be nested {MAX_DEPTH} deep at most.")


def _check_comparisons(term: Term) -> None:
    """Refuse 5d10>7, which compares a sum in some bots and counts dice in others."""
    for inner in within(term):
        match inner:
            case Arithmetic(Dice(count, sides, ()), "<" | "<=" | ">" | ">=" as sign) if count > 1:
                dice = f"{count}d{sides}"
                raise RuleError(
                    f"To count the dice that pass, write {dice}cs{sign} and the number. "
                    f"To compare their sum, write ({dice}){sign} and the number."
                )
