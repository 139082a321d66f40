"""Chases: what every kind shares, and the score chase."""

from rules.chase import actions
from rules.chase.score import ScoreChase

__all__ = ["ScoreChase", "actions"]
