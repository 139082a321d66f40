"""Every layer, in the order in which they close a round.

Importing a layer's module, or its package, must define all its actions and events: the codec finds them so.
"""

from rules import combat, gm_actions, guards, hazards, player_actions, route, vehicles
from rules.asking import Asking
from rules.chase import ScoreChase
from rules.layer import Layer
from rules.settings import CORE_SETTINGS, AnySetting

__all__ = ["LAYERS", "SETTINGS", "gm_actions", "player_actions"]

LAYERS: tuple[type[Layer], ...] = (
    ScoreChase,
    *route.LAYERS,
    *combat.LAYERS,
    *vehicles.LAYERS,
    *hazards.LAYERS,
    *guards.LAYERS,
    Asking,
)

SETTINGS: dict[str, AnySetting] = {
    setting.key: setting
    for group in (CORE_SETTINGS, *(kind.settings for kind in LAYERS))
    for setting in group
}
