"""The speed chase: routes, obstacles and rooftops."""

from rules.route import actions
from rules.route.chase import SpeedChase

__all__ = ["SpeedChase", "actions"]
