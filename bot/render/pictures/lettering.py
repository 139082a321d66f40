"""Words on a picture, in the one font that ships with the bot."""

import unicodedata
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

SMALL, BODY, TITLE = 21, 24, 28
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

_FONT = Path(__file__).with_name("font") / "FiraSansCondensed-SemiBold.ttf"
_OVERHANG = 6  # how far a letter may reach past its own width
_NO_SUCH_LETTER = "\U0010ffff"


def legible(name: str) -> str | None:
    """A name without the emoji around it, or None if the font lacks one of its letters."""
    name = " ".join(unicodedata.normalize("NFKC", name).split())
    if any(letter.isalnum() and not _in_font(letter) for letter in name):
        return None
    kept = "".join(c for c in name if c == " " or (unicodedata.category(c)[0] not in "CM" and _in_font(c)))
    return " ".join(kept.split()) if any(c.isalnum() for c in kept) else None


def measure(text: str, size: int) -> int:
    """How wide the text is."""
    return _mask(text, size).width


@lru_cache(512)
def shorten(text: str, size: int, room: int) -> str:
    """The text, cut short with an ellipsis if it is wider than the room."""
    if (width := _offsets(text, size)[-1]) <= room:
        return text
    text = text[: int(len(text) * room / width) + 1]
    while len(text) > 1 and _offsets(text + "…", size)[-1] > room:
        text = text[:-1].rstrip()
    return text + "…"


def write(
    image: Image.Image, text: str, x: float, y: float, size: int, colour: str, align: float = LEFT
) -> None:
    """Write one line, with y at its middle."""
    mask = _mask(text, size)
    image.paste(colour, (round(x - mask.width * align), round(y - mask.height / 2)), mask)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the one that every build of Pillow has.
    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)


def _offsets(text: str, size: int) -> list[float]:
    """Where each letter begins, and then where the text ends."""
    return [*accumulate((_advance(text[at : at + 2], size) for at in range(len(text))), initial=0)]


@lru_cache(4096)
def _advance(pair: str, size: int) -> float:
    """From a letter to the next, with their kerning."""
    return _font(size).getlength(pair) - _font(size).getlength(pair[1:])


@lru_cache(512)
def _letter(letter: str, size: int) -> Image.Image:
    mask = Image.new("L", (round(_advance(letter, size)) + 2 * _OVERHANG, size + 10))
    ImageDraw.Draw(mask).text((_OVERHANG, size * 0.85 + 5), letter, 255, _font(size), anchor="ls")
    return mask


@lru_cache(192)
def _mask(text: str, size: int) -> Image.Image:
    """Set from cached letters: FreeType is slow, holds the GIL, and names are too many to keep."""
    *starts, end = _offsets(text, size)
    mask = Image.new("L", (round(end) + 2, size + 10))
    for letter, start in zip(text, starts, strict=True):
        mask.paste(255, (round(start) + 1 - _OVERHANG, 0), _letter(letter, size))
    return mask


@lru_cache(2048)
def _in_font(letter: str) -> bool:
    font = _font(SMALL)
    return bytes(font.getmask(letter)) != bytes(font.getmask(_NO_SUCH_LETTER))
