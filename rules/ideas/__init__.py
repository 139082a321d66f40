"""A player's own idea, a shot or any spell, which the GM prices (M6)."""

from rules.ideas.layer import Ideas

__all__ = ["Ideas"]
