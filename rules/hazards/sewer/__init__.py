"""Sewers: flood, murk, slime, drowning and stench."""

from rules.hazards.sewer.actions import StartSewer
from rules.hazards.sewer.layer import Sewer

__all__ = ["Sewer", "StartSewer"]
