"""Guards: a secret roster, sneaking past it, and the alarm."""

from rules.guards.guards import Guards

__all__ = ["Guards"]
