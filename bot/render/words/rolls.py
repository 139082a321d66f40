"""What each roll is called. A die's key is stored and never changes; these words may."""

from bot.render.text import plain

_NAMES = {
    "line": "clothesline",
    "reach line": "reach the line",
    "move ladder": "move the ladder",
    "tip": "tip debris",
    "push": "push mount",
}


def roll_name(key: str) -> str:
    """The words for a die's key. Most keys read well as they are, and some are what the GM asked for."""
    return _NAMES.get(key) or plain(key)
