"""Fires, crowds and sewers. They meet each other, and a chase, only through the core."""

from rules.hazards import actions
from rules.hazards.crowd import Crowd
from rules.hazards.fire import Fire
from rules.hazards.sewer import Sewer
from rules.layer import Layer

__all__ = ["LAYERS", "actions"]

LAYERS: tuple[type[Layer], ...] = (Fire, Crowd, Sewer)
