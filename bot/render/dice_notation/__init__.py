"""Dice notation: `reading` turns text into `terms`, `rolling` throws them, and `wording` shows the result."""
