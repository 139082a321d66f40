"""The private stand-in for a card, while a GM prepares a scene."""

from discord import ButtonStyle

from bot.render.cards.card import card_embed
from bot.render.components import Button, Screen, address
from bot.render.text import clip
from rules.view import View

_SAID_LIMIT, _CARD_LIMIT = 500, 1200
_BANNER = "-# 🔒 Preparing in private. Until you save or discard, your commands here set up this scene."
_EMPTY = "Nothing yet. Use any start command, /scene add and /scene settings."


def draft_scene_screen(seen: View | None, stamp: str, draft: int, said: str = "") -> Screen:
    """The scene so far, under what the last command had to say."""
    card = card_embed(seen) if seen else None
    body = f"**{card.title}**\n{card.description}" if card and card.description else _EMPTY
    buttons = [  # Messages that are already posted hold these ids, so they cannot change.
        Button("Save…", address("bench-save", draft), ButtonStyle.success),
        Button("GM screen", address("gm", stamp)),
        Button("Discard", address("bench-discard", draft), ButtonStyle.danger),
    ]
    lines = (clip(said, _SAID_LIMIT), clip(body, _CARD_LIMIT), _BANNER)
    return Screen("\n".join(filter(None, lines)), [buttons])
