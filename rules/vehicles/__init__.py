"""Mounts, carts and wagons."""

from rules.layer import Layer
from rules.vehicles import actions
from rules.vehicles.rides import Rides

__all__ = ["LAYERS", "actions"]

LAYERS: tuple[type[Layer], ...] = (Rides,)
