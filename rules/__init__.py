"""The game itself: no Discord, no I/O, no clock and no global random state."""

from rules.chase.actions import LineUp
from rules.chase.route.actions import StartSpeedChase
from rules.chase.score.actions import StartScoreChase
from rules.core.choices import Entry
from rules.core.errors import RuleError
from rules.core.gm_actions import NextRound
from rules.core.offers import offers
from rules.core.player_actions import Choose, Join
from rules.core.rounds import awaited
from rules.core.scene import Scene
from rules.core.sheet import Sheet
from rules.engine import apply

__all__ = [
    "Choose",
    "Entry",
    "Join",
    "LineUp",
    "NextRound",
    "RuleError",
    "Scene",
    "Sheet",
    "StartScoreChase",
    "StartSpeedChase",
    "apply",
    "awaited",
    "offers",
]
