"""What users have narrated: in brief where room is short, and whole where it is not."""

import re

from bot.render.text import clip, plain
from rules.core.events import Said

_LONGEST_LINE, _EXCERPT = 300, 160
_POST = re.compile(r"(https://(?:ptb\.|canary\.)?discord(?:app)?\.com/channels(?:/[0-9]{1,20}){3})(?![\w/…])")


def is_paragraph(said: Said) -> bool:
    """Whether it is too long for a card, and so gets a message of its own."""
    return len(said.words) > _LONGEST_LINE


def with_post_links(words: str) -> str:
    """Users' words made inert, all but any link to a message on Discord."""
    parts = _POST.split(words)
    return "".join(f"[a post](<{part}>)" if at % 2 else plain(part) for at, part in enumerate(parts))


def quoted(said: Said, *, whole: bool = False) -> str:
    """The words, or the start of a paragraph. A bare link is no quotation."""
    if _POST.fullmatch(said.words):
        return f"told in {with_post_links(said.words)}"
    return (
        f"“{with_post_links(clip(said.words, _EXCERPT) if is_paragraph(said) and not whole else said.words)}”"
    )
