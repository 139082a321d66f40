"""Answering one interaction: always within Discord's three seconds, and in as few calls as will do."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import aiohttp
import discord
from discord.utils import MISSING

from bot.ui.components import Screen, components
from bot.ui.text import clip, width
from rules.errors import RuleError

if TYPE_CHECKING:
    from bot.client import HueAndCry

Interaction: TypeAlias = discord.Interaction["HueAndCry"]

PATIENCE = 2.0
MESSAGE_LIMIT = 2000
# discord.py passes on a cut connection or a timeout as it came, and does not try again.
DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)


class Post(NamedTuple):
    """A public message, or the parts of one that an edit changes. It pings only the users in `pings`."""

    content: str = MISSING
    embed: discord.Embed = MISSING
    view: discord.ui.View = MISSING
    files: Sequence[discord.File] = MISSING
    pings: Sequence[int] = ()
    silent: bool = False

    @property
    def mentions(self) -> discord.AllowedMentions:
        """What to send as the message's allowed mentions."""
        return (
            discord.AllowedMentions(users=[discord.Object(u) for u in self.pings]) if self.pings else MISSING
        )


class Reply:
    """The answer to an interaction. One that has had none after two seconds is deferred."""

    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._turn = asyncio.Lock()
        self._placeholder = False
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._run_out)
        self._deferral: asyncio.Task[None] | None = None
        self.postscript: Callable[[int], str] = lambda room: ""
        """Gives what else the user should read with a private answer, in the room that is left."""
        message = interaction.message
        self.from_private = bool(message and message.flags.ephemeral)
        self.card = message.id if message and not self.from_private else None
        """The public message that was pressed, if one was."""

    @staticmethod
    def to(interaction: Interaction) -> "Reply":
        """The interaction's one reply."""
        if "reply" not in interaction.extras:
            interaction.extras["reply"] = Reply(interaction)
        reply: Reply = interaction.extras["reply"]
        return reply

    @property
    def _unanswered(self) -> bool:
        self._timer.cancel()
        return not self._interaction.response.is_done()

    def _run_out(self) -> None:
        self._deferral = asyncio.create_task(self.acknowledge())

    async def acknowledge(self) -> None:
        """Tell Discord that the interaction arrived, unless it has been answered."""
        async with self._turn:
            with suppress(*DISCORD_FAULTS):
                if self._unanswered:
                    thinking = self._interaction.message is None
                    await self._interaction.response.defer(ephemeral=thinking, thinking=thinking)
                    self._placeholder = thinking

    async def conclude(self) -> None:
        """Leave nothing unanswered. A command whose answer failed would otherwise be "thinking" for good."""
        await self.acknowledge()
        if self._placeholder:
            with suppress(*DISCORD_FAULTS):
                await self.private("Done.")

    async def private(self, screen: Screen | str, *, replace: bool = True) -> None:
        """Answer the user alone: in place of the private message that they pressed, if there is one."""
        text, rows, files = Screen(screen) if isinstance(screen, str) else screen
        text = clip(text, MESSAGE_LIMIT)
        text += self.postscript(MESSAGE_LIMIT - width(text))
        view, interaction = components(rows), self._interaction
        async with self._turn:
            unanswered, in_place = self._unanswered, replace and self.from_private
            if unanswered and in_place:
                await interaction.response.edit_message(content=text, view=view, attachments=files)
            elif unanswered:
                await interaction.response.send_message(
                    text, view=view, files=files or MISSING, ephemeral=True
                )
            elif in_place or self._placeholder:
                self._placeholder = False
                await interaction.edit_original_response(content=text, view=view, attachments=files)
            else:
                await interaction.followup.send(text, view=view, files=files or MISSING, ephemeral=True)

    async def public(self, post: Post) -> int:
        """Post a message for all to see, and return its id."""
        content, embed, view, files, *_ = post
        interaction = self._interaction
        async with self._turn:
            if self._unanswered:
                sent = await interaction.response.send_message(
                    content or None,
                    embed=embed,
                    view=view,
                    files=files,
                    allowed_mentions=post.mentions,
                    silent=post.silent,
                )
                return sent.message_id or 0
            if self._placeholder:  # Otherwise the follow-up would take its place, and be private.
                self._placeholder = False
                await interaction.edit_original_response(content="Done.")
            message = await interaction.followup.send(
                content,
                embed=embed,
                view=view,
                files=files,
                allowed_mentions=post.mentions,
                silent=post.silent,
                wait=True,
            )
            return message.id

    async def edit_card(self, post: Post) -> None:
        """Edit the public message that was pressed."""
        content, embed, view, files, *_ = post
        interaction = self._interaction
        async with self._turn:
            if self._unanswered:
                await interaction.response.edit_message(
                    content=content, embed=embed, view=view, attachments=files
                )
            else:
                await interaction.edit_original_response(
                    content=content, embed=embed, view=view, attachments=files
                )

    async def ask(self, modal: discord.ui.Modal) -> None:
        """Open a form, which only a first answer can do."""
        async with self._turn:
            if not self._unanswered:
                raise RuleError("I was too slow to open the form. Try again.")
            await self._interaction.response.send_modal(modal)
