"""Chases that a GM brings: a list of obstacles, played as cards, for points, or as a table."""

from rules.chase.authored import actions
from rules.chase.authored.cards import CardChase
from rules.chase.authored.points import PointChase
from rules.chase.authored.table import TableChase

__all__ = ["CardChase", "PointChase", "TableChase", "actions"]
