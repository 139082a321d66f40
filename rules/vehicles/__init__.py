"""Mounts, carts and wagons."""

from rules.vehicles import actions
from rules.vehicles.layer import Rides

__all__ = ["Rides", "actions"]
