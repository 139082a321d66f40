"""The speed chase: routes, obstacles and rooftops."""

from rules.layer import Layer
from rules.route import actions
from rules.route.chase import SpeedChase

__all__ = ["LAYERS", "actions"]

LAYERS: tuple[type[Layer], ...] = (SpeedChase,)
