"""/scene: the card, rounds, undo, and who runs the game."""

import discord
from discord import app_commands
from discord.app_commands import Range, Transform
from msgspec import structs

from bot.discord_io.publishing import publish
from bot.discord_io.reply import Interaction, Reply
from bot.pipeline import rewind
from bot.pipeline.acting import act, changing, state_of
from bot.render.text import plain
from bot.storage.servers import load_defaults, save_defaults
from cogs.shared.cog import BotCog
from cogs.shared.gm_screen import show_gm_screen
from cogs.shared.options import Name, OneOf
from cogs.shared.settings import require_manager
from rules.core.errors import RuleError
from rules.core.gm_actions import ChangeGm, NextRound, Office, Pause, TakeOver

Steps = Range[int, 1, 100_000]


async def _set_gm_role(interaction: Interaction, role: discord.Role) -> None:
    require_manager(interaction)
    database, guild = interaction.client.database, role.guild.id
    defaults = structs.replace(await load_defaults(database, guild), gm_role=role.id)
    await database.commit([save_defaults(guild, defaults)])
    await Reply.to(interaction).private(
        f"Members of {plain(role.name)} can now take over a scene with /scene gm."
    )


async def _take_over(interaction: Interaction) -> None:
    role = (await load_defaults(interaction.client.database, interaction.guild_id or 0)).gm_role
    member = interaction.user
    has_role = bool(role and isinstance(member, discord.Member) and member.get_role(role))
    if not (has_role or interaction.permissions.manage_messages):
        raise RuleError(
            "Taking over needs Manage Messages or the server's GM role. Or ask the GM to add you."
        )
    await act(interaction, TakeOver())


class RoundsPart(BotCog):
    """The card, the rounds and the GM's office."""

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """Bring the card to the bottom of the channel."""
        state = await state_of(interaction)
        async with state.lock:
            state.require_scene()
            state.repost()
        await publish(interaction.client, state, Reply.to(interaction), by=None)

    @app_commands.command(name="next")
    async def next_round(self, interaction: Interaction) -> None:
        """GM: close the round. Whoever has not acted takes the safe action."""
        await act(interaction, NextRound())

    @app_commands.command()
    @app_commands.describe(
        steps="How many steps to take back.",
        who="Take back only this character's last action.",
        new_dice="Roll differently from here on. Otherwise the same action gives the same dice.",
    )
    async def undo(
        self, interaction: Interaction, steps: Steps = 1, who: Name | None = None, new_dice: bool = False
    ) -> None:
        """GM: take back the last step."""
        await rewind.undo(interaction, None, steps, who, new_dice=new_dice)

    @app_commands.command()
    @app_commands.describe(steps="How many steps to put back.")
    async def redo(self, interaction: Interaction, steps: Steps = 1) -> None:
        """GM: put back what was undone."""
        await rewind.redo(interaction, steps)

    @app_commands.command()
    async def pause(self, interaction: Interaction) -> None:
        """GM: stop play and reminders, or start them again."""
        async with changing(interaction) as change:
            change.take(Pause())
            change.answer = "Paused. /scene pause again resumes." if change.scene.paused else "Resumed."

    @app_commands.command()
    @app_commands.describe(
        user="The member to add, remove or hand over to.",
        change="What to do with them. Add a co-GM by default.",
        role="Server managers: the role that may take over any scene.",
    )
    async def gm(
        self,
        interaction: Interaction,
        user: discord.User | None = None,
        change: Transform[Office, OneOf(Office)] = Office.ADD,
        role: discord.Role | None = None,
    ) -> None:
        """Share or hand over the scene. With no options: open the GM screen, or take over if you may."""
        if role:
            await _set_gm_role(interaction, role)
        elif user and user.bot:
            raise RuleError("A bot cannot run a scene. Pick a person.")
        elif user and user != interaction.user:
            await act(interaction, ChangeGm(user.id, change))
        elif interaction.user.id not in (await state_of(interaction)).require_scene().gms:
            await _take_over(interaction)
        elif user:
            await act(interaction, ChangeGm(user.id, change))
        else:
            await show_gm_screen(interaction)
