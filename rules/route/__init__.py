"""The route layers."""

from rules.layer import Layer

LAYERS: tuple[type[Layer], ...] = ()
