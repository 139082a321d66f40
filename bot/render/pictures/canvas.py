"""The colours, a pen that draws smooth shapes, and the finished file.

Pictures are twice as wide as Discord shows them, and never taller than 4:3, past which it would shrink them.
They are opaque, so they look the same on every theme.
"""

from io import BytesIO
from operator import itemgetter
from typing import cast

from msgspec import Struct
from PIL import Image, ImageColor, ImageDraw

WIDTH = 800

INK = "#14162a"
PANEL = "#1d2038"
RULE = "#3a3f63"
PAPER = "#f6f1e4"
MUTED = "#b4b8d4"
AMBER = "#ffc247"
BLUE = "#6cc8ff"
EMBER = "#ff7a45"
TIMBER = "#d9a566"
CLEAR = "#00000000"

_STRIP = 32
_COLOURS = 160
_SAMPLED = 4  # one pixel in so many, each way

Point = tuple[float, float]


class Picture(Struct, frozen=True):
    """A PNG, and the words that say the same."""

    png: bytes
    alt: str


class Pen:
    """Draws at a larger size, since Pillow's shapes have jagged edges until reduced.

    The sheet is clear unless it is given a `paper` colour. Then it holds 256 colours, to save memory.
    """

    def __init__(self, width: int, height: int, zoom: int = 3, paper: str | None = None) -> None:
        self._zoom, self._size = zoom, (width, height)
        self._sheet = Image.new("P" if paper else "RGBA", (width * zoom, height * zoom), paper or CLEAR)
        self._draw = ImageDraw.Draw(self._sheet)

    def box(self, colour: str, x: float, y: float, width: float, height: float, radius: float = 0) -> None:
        """A rectangle, from its top left corner."""
        corners = self._zoomed((x, y), (x + width, y + height))
        self._draw.rounded_rectangle(corners, radius * self._zoom, colour)

    def oval(self, colour: str, x: float, y: float, across: float, down: float | None = None) -> None:
        """An ellipse or a circle, from its centre and radii."""
        down = across if down is None else down
        self._draw.ellipse(self._zoomed((x - across, y - down), (x + across, y + down)), colour)

    def shape(self, colour: str, *points: Point) -> None:
        """A filled polygon."""
        self._draw.polygon(self._zoomed(*points), colour)

    def line(self, colour: str, width: float, *points: Point) -> None:
        """A line with round ends and corners."""
        self._draw.line(self._zoomed(*points), colour, round(width * self._zoom))
        if width > 2:
            for point in points:
                self.oval(colour, *point, width / 2 - 0.2)

    def done(self) -> Image.Image:
        """The drawing at its true size, reduced a strip at a time so that no large copy is made."""
        sheet, zoom = self._sheet, self._zoom
        drawing = Image.new("RGB" if sheet.mode == "P" else "RGBA", self._size)
        for y in range(0, drawing.height, _STRIP):
            strip = sheet.crop((0, y * zoom, sheet.width, (y + _STRIP) * zoom))
            drawing.paste(strip.convert(drawing.mode).reduce(zoom), (0, y))
        return drawing

    def _zoomed(self, *points: Point) -> list[Point]:
        return [(round(x * self._zoom), round(y * self._zoom)) for x, y in points]


def mix(start: str, end: str, share: float) -> str:
    """The colour that lies this share of the way from one to the other."""
    pairs = zip(ImageColor.getrgb(start), ImageColor.getrgb(end), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def stamp(image: Image.Image, sprite: Image.Image, x: float, y: float) -> None:
    """Lay a sprite on an image, by its top left corner."""
    image.paste(sprite, (round(x), round(y)), sprite)


def fill(image: Image.Image, colour: str, x: float, y: float, width: float, height: float) -> None:
    """Paint an upright rectangle, which needs no smoothing."""
    image.paste(colour, (round(x), round(y), round(x + width), round(y + height)))


def in_few_colours(image: Image.Image) -> Image.Image:
    """Flat art has few colours that matter, and counting a sample is far quicker than Pillow's quantizers."""
    sample = image.resize((image.width // _SAMPLED, image.height // _SAMPLED), Image.Resampling.NEAREST)
    counted = cast("list[tuple[int, tuple[int, ...]]]", sample.getcolors(sample.width * sample.height))
    counted.sort(key=itemgetter(0), reverse=True)
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for _, colour in counted[:_COLOURS] for part in colour])
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def png(image: Image.Image) -> bytes:
    """The image as a small file."""
    file = BytesIO()
    in_few_colours(image).save(file, "PNG", compress_level=1)
    return file.getvalue()
