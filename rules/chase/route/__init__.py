"""The speed chase: routes, obstacles and rooftops."""

from rules.chase.route import actions
from rules.chase.route.layer import SpeedChase

__all__ = ["SpeedChase", "actions"]
