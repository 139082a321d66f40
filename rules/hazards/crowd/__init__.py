"""Crowds: standing, moving or in a panic."""

from rules.hazards.crowd import actions
from rules.hazards.crowd.layer import Crowd

__all__ = ["Crowd", "actions"]
