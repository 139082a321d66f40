"""The vehicles layers."""

from rules.layer import Layer

LAYERS: tuple[type[Layer], ...] = ()
