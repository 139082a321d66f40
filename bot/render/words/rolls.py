"""What each roll is called. A die's key is stored and never changes; these words may."""

from bot.render.text import plain
from rules.core.sheet import Stat
from rules.core.terms import DND35, Terms

_NAMES = {
    "line": "clothesline",
    "reach line": "reach the line",
    "move ladder": "move the ladder",
    "tip": "tip debris",
    "push": "push mount",
}
_SKILLS = (Stat.SPOT, Stat.HIDE, Stat.CONCENTRATION)
"""The keys that are the name of a 3.5 skill."""


def roll_name(key: str, terms: Terms = DND35) -> str:
    """The words for a die's key. Most keys read well as they are, and some are what the GM asked for."""
    if key in _SKILLS:
        return terms.name(key).lower()
    return _NAMES.get(key) or plain(key)
