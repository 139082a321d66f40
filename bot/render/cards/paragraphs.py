"""A paragraph of narration, as a message of its own."""

from collections.abc import Iterable, Iterator

import discord

from bot.render.text import clip
from bot.render.words.narration import is_paragraph, with_post_links
from bot.render.words.telling import name
from rules.core.events import Event, Said
from rules.view import View

_EMBED_LIMIT = 4096  # room for a whole paragraph with every character escaped


def paragraph_embeds(events: Iterable[Event], seen: View) -> Iterator[discord.Embed]:
    """One for each paragraph among the events."""
    for said in events:
        if isinstance(said, Said) and is_paragraph(said):
            title = f"📜 {name(seen, said.who) if said.who else 'The GM'}"
            yield discord.Embed(title=title, description=clip(with_post_links(said.words), _EMBED_LIMIT))
