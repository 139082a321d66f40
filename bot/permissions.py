"""The permissions that the bot needs in a channel."""

import discord

from bot.ui.text import listing
from rules.errors import RuleError

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)

# A scene does without pictures, but not without these.
_IN_A_CHANNEL = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
}
_IN_A_THREAD = {
    "view_channel": "View Channel",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
}


def require_permissions(interaction: discord.Interaction[discord.Client]) -> None:
    """Refuse to open a scene whose cards and reminders could not be posted. A reply needs no permission."""
    essential = _IN_A_THREAD if isinstance(interaction.channel, discord.Thread) else _IN_A_CHANNEL
    if missing := [
        name for flag, name in essential.items() if not getattr(interaction.app_permissions, flag)
    ]:
        raise RuleError(
            f"To run a scene here I need {listing(missing)}. "
            "Someone who manages the server can allow that under the channel's Permissions."
        )
