"""Where each creature begins in a page of text."""

import re
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import islice
from typing import NamedTuple

from bot.importers.sheets.blocks.editions import MODIFIERS
from bot.importers.sheets.bounds import MAX_CREATURES, check_count

# Every layout of 3.5 and Pathfinder gives Hit Dice or initiative straight after the creature's name and type.
_OPENING = re.compile(
    r"[HhIi](?<![A-Za-z].)(?:"
    r"(?P<dice>(?i:(?<=h)(?:it ?dice|d))[\s:]{1,200}+\(?(?:\d{1,3}(?:/\d)?|[½¼]) ?[dD]\d)"
    r"|(?P<initiative>(?i:(?<=i)nit(?:iative)?)[\s:.]{0,200}+(?:[+-]{1,3} ?\d|(?<=[\s:])\d)))"
)
_ARMOUR = re.compile(r"A(?<![A-Za-z].)(?:C|(?i:rmou?r class))[\s:]{1,9}\d")
_FIFTH_ORDER = re.compile(
    r"(?>.{0,200}?\b(?:HP|Hit Points)\b)(?>.{0,200}?\bSpeed\b)(?>.{0,400}?\bS ?tr)(?>.{0,60}?D ?ex)",
    re.I | re.S,
)
_EARLIER_EDITION = re.compile(r"\b(?:touch|Fort)\b", re.I)
_STRENGTH_MODIFIER = re.compile(r"S(?:tr|TR)[\s:]{0,4}[+0-]")
_PERCEPTION = re.compile(r"Perception[\s:]{0,4}[+-]")
_STRENGTH = re.compile(r"\bStr(?:ength)?[\s:=]{0,4}[+-]?\d.{0,30}?\bDex|\bSTR\W{1,9}DEX\b", re.I | re.S)
_ABILITIES = re.compile(r"C(?:ha|HA)[\s:-]{1,200}+\+?\d")
_ASIDE = re.compile(r"Base\s+Statistics|\bstatistics\s+are\b|(?:When|While)\s+(?:not\s+)?rag", re.I)
_FIRST_NUMBER = re.compile(
    r"\b(?:(?:AC|Armou?r Class|(?:max )?hp|Hit Points|Spd|Speed|Init(?:iative)?|HD|Hit Dice|BAB|Saves|"
    r"Perception|Fort(?:itude)?|Ref(?:lex)?|Will|Str(?:ength)?|Dex(?:terity)?|Con(?:stitution)?|"
    r"Int(?:elligence)?|Wis(?:dom)?|Cha(?:risma)?)[ \t:=]{1,9}[+-]?\d|STR\W{1,9}DEX\b|Skills:)",
    re.I,
)
_BETWEEN_NUMBERS = re.compile(
    r"[\W\d]*$|(?!(?:character )?name\b)[\w /]{1,24}:|[\w ()]{1,24} [+-]\d|"
    r"(?:defen[cs]es?|offen[cs]e|combat|saves|skills)$",
    re.I,
)
_HEAD = 4000
_BODY = 20_000
_ABOVE = 1500
_NOTE = 1500
_TYPED = 10_000
"""With no published layout's opening, a text can be a `_NOTE` long, or this long if it has ability scores."""
_MOST_TRIES = 20 * MAX_CREATURES


class Block(NamedTuple):
    """One stat block, or one table of them: the text before its first number, and the text from there on."""

    head: str
    body: str


class _Opening(NamedTuple):
    at: int
    kind: str
    label: str


def split_blocks(text: str) -> list[Block]:
    """Cut plain text into stat blocks."""
    starts = _starts(text, merge(_third_openings(text), _fifth_openings(text), _pf2e_openings(text)))
    if not starts and len(text) <= _TYPED:
        starts = _starts(text, (_Opening(m.start(), "abilities", "") for m in _STRENGTH.finditer(text)))
        if len(starts) == 1 or (not starts and len(text) <= _NOTE):
            first = _FIRST_NUMBER.search(text, max(0, starts[0] - _ABOVE) if starts else 0)
            starts = [first.start() if first else 0]
    return [
        Block(text[max(before, start - _HEAD) : start], text[start : min(after, start + _BODY)])
        for before, start, after in zip([0, *starts], starts, [*starts[1:], len(text)], strict=False)
    ]


def _third_openings(text: str) -> Iterator[_Opening]:
    for count, opening in enumerate(_OPENING.finditer(text)):
        check_count(count // 3)
        yield _Opening(opening.start(), opening.lastgroup or "", opening[0])


def _fifth_openings(text: str) -> Iterator[_Opening]:
    """5e gives AC, hit points, speed and abilities, in that order."""
    for armour in islice(_ARMOUR.finditer(text), _MOST_TRIES):
        order = _FIFTH_ORDER.match(text, armour.end())
        if order and not _EARLIER_EDITION.search(order[0]) and not _ARMOUR.search(order[0]):
            yield _Opening(armour.start(), "armour", armour[0])


def _pf2e_openings(text: str) -> Iterator[_Opening]:
    """Pathfinder 2e opens with Perception, a few lines above its six modifiers."""
    end = 0
    for strength in islice(_STRENGTH_MODIFIER.finditer(text), _MOST_TRIES):
        if modifiers := MODIFIERS.match(text, strength.start()):
            if above := list(
                _PERCEPTION.finditer(text, max(end, strength.start() - _ABOVE), strength.start())
            ):
                yield _Opening(above[-1].start(), "perception", "")
            end = modifiers.end()


def _starts(text: str, openings: Iterable[_Opening]) -> list[int]:
    starts: list[int] = []
    seen: set[str] = set()
    last = 0
    for at, kind, label in openings:
        if starts and _is_aside(text[max(starts[-1], at - 200) : at], label):
            continue
        first = _first_number(text, at)
        unbroken = bool(starts) and first <= last
        if not starts or kind in seen or (not unbroken and _ABILITIES.search(text, last, at)):
            starts.append(at if unbroken else first)
            check_count(len(starts))
            seen.clear()
            last = at
        seen.add(kind)
    return starts


def _first_number(text: str, at: int) -> int:
    """Where the numbers around an opening begin, since players type theirs in any order."""
    floor = max(0, at - _ABOVE)
    *above, own = text[floor:at].split("\n")
    place = at - len(own)
    number = _FIRST_NUMBER.search(own)
    first = place + number.start() if number else at
    if text[place:first].strip():
        return first
    for line in reversed(above):
        place -= len(line) + 1
        if _FIRST_NUMBER.match(line.strip()):
            first = place
        elif not _BETWEEN_NUMBERS.match(line.strip()):
            break
        elif number := _FIRST_NUMBER.search(line):
            first = place + number.start()
    return first


def _is_aside(before: str, opening: str) -> bool:
    """Whether this is a sentence about the last creature, and not the start of the next."""
    sentence = re.split(r"\n\s*\n|\.\s*\n|\bCR\b", before)[-1]
    in_prose = opening.islower() and bool(re.search(r"[a-z,] $", before))
    return in_prose or bool(_ASIDE.search(sentence))
