"""Fires, crowds and sewers. They meet each other, and a chase, only through the core."""

from rules.hazards import actions

__all__ = ["actions"]
