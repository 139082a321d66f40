"""Fights: at the end of a chase or by themselves, in the street or on the roofs."""

from rules.combat.layer import Fight

__all__ = ["Fight"]
