"""HTML, markdown and BBCode reduced to plain lines, with a tab between the cells of a table.

No pattern here looks past the next bracket of its kind, so the time is linear in the text.
"""

import html
import re
from functools import cache

from bot.importers.sheets.vocabulary import plain_characters

CELL_BREAK = "\v"
"""A line break inside a table's cell."""

_HIDDEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|title)\b.*?(?:</\1>|\Z)|<sup\b[^<>]*>[^<]*", re.I | re.S
)
_TABLE = re.compile(r"(<table\b.*?(?:</table>|\Z))", re.I | re.S)
_ROW = re.compile(r"</?(?:tr|table|caption)\b[^<>]*>", re.I)
_CELL_END = re.compile(r"</t[dh]>", re.I)
_BREAK = re.compile(r"</?(?:br|p|div|h\d|li|hr|dt)\b[^<>]*>", re.I)
_TAG = re.compile(r"<[/!?]?[a-zA-Z][^<>]*>")
_ENTITY = re.compile(r"(&#?\w{2,8};)")
_LINK = re.compile(
    r"\[(?:\[(?:[^][|\n]*\|)?|(?=[^][]*\]\()|/?(?:[biu]|url|color|size|font|spoiler)(?:=[^][]*)?\]|\^\w+\])"
    r"|\](?:\]|\((?:[^()\n]|\([^()\n]*\))*+\))"
)
_SUPERSCRIPT = re.compile(r"\^\w{1,3}\^")
_LINE_MARK = re.compile(r"\n(?:[#>]++ ?| {0,3}[-+•] (?=[A-Za-z]))++")
_HYPHENATION = re.compile(r"-\n(?<=[a-z]-\n)(?=[a-z])")
_MOST_TABLES = 2000


def plain_text(text: str) -> str:
    """The words that a reader of the rendered page would see."""
    text = _without_html(text.replace("\r\n", "\n").replace("\r", "\n").replace("\f", "\n"))
    text = plain_characters(_unescaped(text))
    text = _SUPERSCRIPT.sub("", _LINK.sub("", text.replace("\\", "")))
    for mark in "*_`†‡":
        text = text.replace(mark, "")
    text = _HYPHENATION.sub("", _LINE_MARK.sub("\n", "\n" + text))
    return text.replace("|", "\t").replace("[", "(").replace("]", ")")


def _without_html(text: str) -> str:
    parts = _TABLE.split(_HIDDEN.sub("", text), _MOST_TABLES)
    parts[1::2] = map(_tabulated, parts[1::2])
    return _TAG.sub("", _BREAK.sub(CELL_BREAK, "".join(parts)))


def _unescaped(text: str) -> str:
    parts = _ENTITY.split(text)
    parts[1::2] = map(cache(html.unescape), parts[1::2])
    return "".join(parts)


def _tabulated(table: str) -> str:
    return _CELL_END.sub("\t", _ROW.sub("\n", table.replace("\n", " ").replace("\t", " ")))
