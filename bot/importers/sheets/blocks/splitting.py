"""Where each creature begins in a page of text."""

import re
from typing import NamedTuple

from bot.importers.sheets.bounds import check_count

# Every layout gives Hit Dice or initiative straight after the creature's name and type.
_OPENING = re.compile(
    r"[HhIi](?<![A-Za-z].)(?:"
    r"(?P<dice>(?i:(?<=h)(?:it ?dice|d))[\s:]{1,200}+\(?(?:\d{1,3}(?:/\d)?|[½¼]) ?[dD]\d)"
    r"|(?P<initiative>(?i:(?<=i)nit(?:iative)?)[\s:.]{0,200}+(?:[+-]{1,3} ?\d|(?<=[\s:])\d)))"
)
_ABILITIES = re.compile(r"C(?:ha|HA)[\s:]{1,9}\d")
_ASIDE = re.compile(r"Base\s+Statistics|\bstatistics\s+are\b|(?:When|While)\s+(?:not\s+)?rag", re.I)
_FIRST_NUMBER = re.compile(r"\b(?:AC|Armou?r Class|hp|Hit Points|Spd|Speed|Fort|Str)[ :]+[+-]?\d", re.I)
_HEAD = 4000
_BODY = 20_000
_NOTE = 1500
"""With neither Hit Dice nor initiative, only a text this short is taken for a stat block."""


class Block(NamedTuple):
    """One stat block, or one table of them: the text before its first number, and the text from there on."""

    head: str
    body: str


def split_blocks(text: str) -> list[Block]:
    """Cut plain text into stat blocks."""
    starts = _starts(text)
    if not starts and len(text) <= _NOTE:
        first = _FIRST_NUMBER.search(text)
        starts = [first.start() if first else 0]
    return [
        Block(text[max(before, start - _HEAD) : start], text[start : min(after, start + _BODY)])
        for before, start, after in zip([0, *starts], starts, [*starts[1:], len(text)], strict=False)
    ]


def _starts(text: str) -> list[int]:
    starts: list[int] = []
    seen: set[str | None] = set()
    for count, opening in enumerate(_OPENING.finditer(text)):
        check_count(max(len(starts), count // 3))
        at = opening.start()
        if starts and _is_aside(text[max(starts[-1], at - 200) : at], opening[0]):
            continue
        if not starts or opening.lastgroup in seen or _ABILITIES.search(text, starts[-1], at):
            starts.append(at)
            seen.clear()
        seen.add(opening.lastgroup)
    return starts


def _is_aside(before: str, opening: str) -> bool:
    """Whether this is a sentence about the last creature, and not the start of the next."""
    sentence = re.split(r"\n\s*\n|\.\s*\n|\bCR\b", before)[-1]
    in_prose = opening.islower() and bool(re.search(r"[a-z,] $", before))
    return in_prose or bool(_ASIDE.search(sentence))
