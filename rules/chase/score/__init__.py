"""The score chase: a check each round, through streets that are not mapped."""

from rules.chase.score import actions
from rules.chase.score.layer import ScoreChase

__all__ = ["ScoreChase", "actions"]
