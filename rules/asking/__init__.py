"""Checks and saves that the GM calls for, outside any other rule."""

from rules.asking.layer import Asking

__all__ = ["Asking"]
