"""Pictures of a scene, drawn only from what the players may see."""

from bot.pictures.canvas import Picture
from bot.pictures.chart import gap_chart
from bot.pictures.painting import paint
from bot.pictures.sketching import sketch_of
from rules.view import View

__all__ = ["Picture", "draw", "gap_chart"]


def draw(view: View) -> Picture | None:
    """The picture for a round's card, or None for a scene with nothing to show."""
    sketch = sketch_of(view)
    return paint(sketch) if sketch else None
