"""Pictures of a scene, drawn only from what the players may see."""

from bot.pictures.canvas import Picture
from bot.pictures.chart import gap_chart

__all__ = ["Picture", "gap_chart"]
