"""Pictures of a scene, drawn only from what the players may see."""

from collections.abc import Sequence

from bot.pictures.canvas import Picture
from bot.pictures.chart import gap_chart
from bot.pictures.painting import paint
from bot.pictures.sketch import Sketch
from bot.pictures.sketching import sketch_of
from bot.pictures.surveying import skyline_of
from rules.route.stretches import Alley
from rules.view import View

__all__ = ["Picture", "draw", "draw_skyline", "gap_chart"]


def draw(view: View) -> Picture | None:
    """The picture for a round's card, or None for a scene with nothing to show."""
    sketch = sketch_of(view)
    return paint(sketch) if sketch else None


def draw_skyline(alleys: Sequence[Alley]) -> Picture:
    """Roofs with nobody on them, from alleys as the viewer knows them: dangerous crossings are marked."""
    skyline = skyline_of(alleys)
    return paint(Sketch(0, skyline.buildings[0].district, (skyline,)))
