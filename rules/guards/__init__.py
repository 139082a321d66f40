"""Guards: a secret roster, sneaking past it, and the alarm."""

from rules.guards.guards import Guards
from rules.layer import Layer

LAYERS: tuple[type[Layer], ...] = (Guards,)
