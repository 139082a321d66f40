"""The permissions that the bot needs in a channel."""

import discord
from msgspec import Struct, convert

from bot.render.text import listing
from rules.core.errors import RuleError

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


class NotInvitedError(RuleError):
    """The server has the bot's commands, but was never joined by the bot itself."""

    def __init__(self, link: str) -> None:
        super().__init__(
            "This server has my commands, but I am not a member, so I cannot run a scene. "
            "Someone who manages the server can add me with this link:"
        )
        self.link = link


def invite_link(application_id: int) -> str:
    """Build the link that adds the bot to a server, with just the permissions that it needs."""
    return discord.utils.oauth_url(application_id, permissions=NEEDED)


class _Picked(Struct):
    """A channel given as an option. discord.py does not read the bot's permissions in it."""

    app_permissions: str | None = None
    thread_metadata: object = None


class _Resolved(Struct):
    channels: dict[str, _Picked] = {}


class _Command(Struct):
    resolved: _Resolved | None = None


def require_permissions(interaction: discord.Interaction[discord.Client]) -> None:
    """Refuse to open a scene whose cards and reminders could not be posted. A reply needs no permission."""
    _require(
        interaction,
        interaction.app_permissions,
        "here",
        in_thread=isinstance(interaction.channel, discord.Thread),
    )


def require_permissions_in(interaction: discord.Interaction[discord.Client], channel: int) -> None:
    """The same for a channel that the command names, where Discord has said what they are."""
    resolved = convert(interaction.data, _Command).resolved
    picked = resolved.channels.get(str(channel)) if resolved else None
    if picked and picked.app_permissions:
        held = discord.Permissions(int(picked.app_permissions))
        _require(interaction, held, "there", in_thread=picked.thread_metadata is not None)


def _require(
    interaction: discord.Interaction[discord.Client],
    held: discord.Permissions,
    where: str,
    *,
    in_thread: bool,
) -> None:
    essential = _IN_A_THREAD if in_thread else _IN_A_CHANNEL
    if missing := [name for flag, name in essential.items() if not getattr(held, flag)]:
        if interaction.client.get_guild(interaction.guild_id or 0) is None:
            raise NotInvitedError(invite_link(interaction.application_id))
        raise RuleError(
            f"To run a scene {where} I need {listing(missing)}. "
            "Someone who manages the server can allow that under the channel's Permissions."
        )
