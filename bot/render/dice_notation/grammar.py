"""The grammar of a sum of dice, on pyparsing."""

import re
from itertools import groupby
from threading import Lock

from pyparsing import And, DelimitedList, Forward, Opt, ParserElement, ParseResults, Regex, Suppress

from bot.render.dice_notation.terms import (
    Arithmetic,
    Attacks,
    Dice,
    Group,
    Labelled,
    Number,
    Operation,
    Selector,
    Signed,
    Term,
    Verb,
)
from rules.core.errors import RuleError

MAX_DIGITS = 6

ORDINAL = r"\d+(?:st|nd|rd|th)\b"
WORDS = r"(?:(?!d[\d%]|x ?\d)[^\s\d+*/×÷#!()\[\],.<>=%-][^\s+*×÷#!()\[\],<>=]*+ ?)++"
# Bare words label a term if the sum goes on after them. In "with my +1 sword" it does not.
_NOT_A_NAME = "".join(rf"(?<! {word} )" for word in ("a", "an", "the", "my", "his", "her", "their"))
_SUM_GOES_ON = rf"(?= ?(?:\)|[-+*×/÷] ?(?!{ORDINAL})\(*(?:\d|d[\d%])))"
_FACES = r"(?:[<>]=?|=)?\d+"
# Only "kh" and its like may stand apart with no number: any other letter there starts a word.
_KEEP_OR_DROP = rf"(?P<verb>[kpd])(?P<selector>[hl]\d+|{_FACES}|(?<=\S.)[hl]|[hl](?![\w'])|(?<=\Sk))"
_ON_DICE_ALONE = (
    rf"(?P<verb>rr|ro|ra|e|cs)(?P<selector>[hl]\d+|{_FACES})",
    r"(?P<verb>mi|ma)(?P<selector>\d+)",
    rf"(?<! )(?P<verb>!(?![=!])|e)(?P<selector>{_FACES}|)",
)
_SYNONYMS = {"d": "p", "!": "e", "x": "*", "×": "*", "÷": "/"}


def _whole(digits: str) -> int:
    if len(digits.lstrip("+-")) > MAX_DIGITS:
        raise RuleError(f"A number in a roll can have {MAX_DIGITS} digits at most.")
    return int(digits)


def _number(found: ParseResults) -> Number:
    _whole(found[0].replace(".", ""))
    return Number(found[0])


def _operation(found: ParseResults) -> Operation:
    verb, selector = found["verb"].lower(), found["selector"].lower()
    by = selector.rstrip("0123456789")
    digits = selector.removeprefix(by)
    by = by or {"k": "h", "d": "l"}.get(verb, "=")
    number = _whole(digits) if digits else None if by == "=" else 1
    return Operation(Verb(_SYNONYMS.get(verb, verb)), (Selector(by, number),), verb + selector)


def _merged(operations: list[Operation]) -> tuple[Operation, ...]:
    """Join neighbours with one verb, so that ro1ro2 rolls a die again only once."""
    runs = [list(run) for _, run in groupby(operations, lambda operation: operation.verb)]
    return tuple(
        Operation(run[0].verb, tuple(each.selectors[0] for each in run), "".join(each.typed for each in run))
        for run in runs
    )


def _dice(found: ParseResults) -> Dice:
    count, sides = found[0].lower().replace(" ", "").replace("%", "100").split("d")
    dice = Dice(_whole(count or "1"), _whole(sides), _merged(found[1:]))
    if not dice.sides:
        raise RuleError("There is no 0-sided die.")
    return dice


def _group(found: ParseResults) -> Group:
    terms = tuple(part for part in found if not isinstance(part, Operation))
    return Group(terms, _merged(found[len(terms) :]))


def _labelled(found: ParseResults) -> Term:
    term: Term = found[0]
    for label in found[1:]:
        term = Labelled(term, label.strip("[]() "), bare=not label.startswith("["))
    return term


def _chain(found: ParseResults) -> Term:
    """Fold terms, and what stands between them, from the left."""
    term: Term
    term, *rest = found
    parts = iter(rest)
    for part in parts:
        if isinstance(part, tuple):
            term = Attacks(term, part)
        elif part[0] == "[":
            term = Labelled(term, part.strip("[] "), bare=False)
        else:
            term = Arithmetic(term, _SYNONYMS.get(part.lower(), part), next(parts))
    return term


def _bonuses(found: ParseResults) -> list[tuple[int, ...]]:
    return [tuple(map(_whole, found[0].replace(" ", "").split("/")))]


def _token(pattern: str) -> ParserElement:
    return Regex(pattern, re.IGNORECASE | re.ASCII)


def _grammar() -> ParserElement:
    whole, signed = Forward(), Forward()
    keep_or_drop = _token(_KEEP_OR_DROP).set_parse_action(_operation)
    operation = keep_or_drop
    for pattern in _ON_DICE_ALONE:
        operation = operation | _token(pattern).set_parse_action(_operation)
    dice = (_token(r"(?:\d+ ?d ?|d)(?:\d+|%)") + operation[...]).set_parse_action(_dice)
    number = _token(rf"(?!{ORDINAL})(?:\d*\.\d+|\d+)").set_parse_action(_number)
    listed = DelimitedList(whole, allow_trailing_delim=True)
    group = (Suppress("(") + listed + Suppress(")") + keep_or_drop[...]).set_parse_action(_group)
    label = _token(r"\[.*?\]")
    bare_label = _token(rf"(?<= )(?:{WORDS}{_NOT_A_NAME}|\({WORDS}\)){_SUM_GOES_ON}")
    labelled = ((dice | number | group) + (label | bare_label)[...]).set_parse_action(_labelled)
    signed <<= labelled | (_token("[+-]") + signed).set_parse_action(lambda found: Signed(*found))
    product = (signed + (_token(r"//|[*×/÷%]|x(?= ?[\d(])") + signed)[...]).set_parse_action(_chain)
    bonuses = _token(r"[+-] ?\d++(?: ?/ ?[+-] ?\d++)+(?![d.])").set_parse_action(_bonuses)
    total = (product + (bonuses + label[...] | _token("[+-]") + product)[...]).set_parse_action(_chain)
    whole <<= (total + (_token("[<>=!]=|[<>]") + total)[...]).set_parse_action(_chain)
    return And([whole, Opt(_token(".+"))])


_GRAMMAR = _grammar()
_PARSING = Lock()  # pyparsing learns how to call each action on its first use, which two threads can upset.


def parse(text: str) -> tuple[Term, str]:
    """The sum that a line starts with, and the rest of the line. Raises `ParseException` if there is none."""
    with _PARSING:
        term, *rest = _GRAMMAR.parse_string(text)
    return term, "".join(rest)
