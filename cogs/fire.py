"""/fire."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.client import HueAndCry
from bot.discord_io.reply import Interaction
from bot.pipeline.acting import act
from bot.pipeline.opening import start
from cogs.shared.cog import BotCog
from cogs.shared.command_factories import aid_command, check_command, plain_command
from cogs.shared.hazard_commands import COVERED, crossing_command, end_command
from cogs.shared.options import Name
from rules.hazards.fire import Fire
from rules.hazards.fire.actions import Engulf, PlaceInFire, Quench, RiskFire, StartFire
from rules.hazards.fire.tables import DEEPEST, EXIT_ROUNDS

_WHOM = "Whom, with commas. Everyone by default."


class FireCog(BotCog, commands.GroupCog, name=Fire.title, description="Run a fire."):
    """The /fire commands."""

    @app_commands.command(name="start")
    @app_commands.describe(
        rounds=f"How many rounds everyone is from the way out. {EXIT_ROUNDS.default} by default.",
        wooden="Whether the floors are wooden, and can give way. Yes by default.",
        water="Whether there is enough water at hand to douse someone. No by default.",
        who=COVERED,
    )
    async def start_fire(
        self,
        interaction: Interaction,
        rounds: Range[int, 1, DEEPEST] | None = None,
        wooden: bool = True,
        water: bool = False,
        who: Name | None = None,
    ) -> None:
        """Set a building on fire. With no scene here, open one with you as its GM."""
        await start(interaction, StartFire(who, rounds, wooden, water))

    @app_commands.command()
    @app_commands.describe(
        who=_WHOM, items="Flammable things that they carry, with commas, besides their sheet's."
    )
    async def ignite(
        self, interaction: Interaction, who: Name | None = None, items: Range[str, 1, 1000] | None = None
    ) -> None:
        """GM: make characters save or catch fire, in a burning building or anywhere."""
        await act(interaction, RiskFire(who, items or ""))

    @app_commands.command()
    @app_commands.describe(who=_WHOM)
    async def flames(self, interaction: Interaction, who: Name | None = None) -> None:
        """GM: put characters in the flames."""
        await act(interaction, Engulf(who))

    @app_commands.command()
    @app_commands.describe(who=_WHOM)
    async def quench(self, interaction: Interaction, who: Name | None = None) -> None:
        """GM: put characters out at once, as enough water does."""
        await act(interaction, Quench(who))

    @app_commands.command()
    @app_commands.describe(who=_WHOM, rounds="Rounds from the way out. By default 0, which is outside.")
    async def place(
        self, interaction: Interaction, who: Name | None = None, rounds: Range[int, 0, DEEPEST] = 0
    ) -> None:
        """GM: say how far from the way out characters are."""
        await act(interaction, PlaceInFire(who, rounds), answer="Moved.")

    head_out = plain_command("exit", "exit", "Head for the way out.")
    deeper = plain_command("deeper", "deeper", "Go a round further from the way out.")
    escape = plain_command("escape", "leave-flames", "Leave the flames that you stand in.")
    smother = check_command("smother", "smother", "Drop and roll, for another save against burning.")
    douse = plain_command("douse", "douse", "Put yourself out with the water at hand.")
    put_out = aid_command("help", "put-out", "Smother or douse someone beside you.")
    drag = aid_command("drag", "drag", "Drag someone beside you toward the way out, at half pace.")
    enter = crossing_command(Fire, "enter", "Go into the burning building.", inside=True)
    end = end_command(Fire, "GM: end the fire, and put everyone out.")


async def setup(bot: HueAndCry) -> None:
    """Load the cog."""
    await bot.add_cog(FireCog(bot))
