"""Fire: burning buildings, and burning people."""

from rules.hazards.fire import actions
from rules.hazards.fire.layer import Fire

__all__ = ["Fire", "actions"]
