"""/fire."""

from discord import app_commands
from discord.app_commands import Group, Range

from bot.discord_io.reply import Interaction
from bot.pipeline.acting import act
from bot.pipeline.opening import start
from cogs.shared.command_factories import add_aid, add_check, add_plain
from cogs.shared.hazard_commands import COVERED, add_crossing, add_end
from cogs.shared.options import Name
from rules.hazards.fire import Fire
from rules.hazards.fire.actions import Engulf, PlaceInFire, Quench, RiskFire, StartFire
from rules.hazards.fire.tables import DEEPEST, EXIT_ROUNDS

fire = Group(name=Fire.title, description="Run a fire.")

_WHOM = "Whom, with commas. Everyone by default."


@fire.command(name="start")
@app_commands.describe(
    rounds=f"How many rounds everyone is from the way out. {EXIT_ROUNDS.default} by default.",
    wooden="Whether the floors are wooden, and can give way. Yes by default.",
    water="Whether there is enough water at hand to douse someone. No by default.",
    who=COVERED,
)
async def start_fire(
    interaction: Interaction,
    rounds: Range[int, 1, DEEPEST] | None = None,
    wooden: bool = True,
    water: bool = False,
    who: Name | None = None,
) -> None:
    """Set a building on fire. With no scene here, open one with you as its GM."""
    await start(interaction, StartFire(who, rounds, wooden, water))


@fire.command()
@app_commands.describe(
    who=_WHOM, items="Flammable things that they carry, with commas, besides their sheet's."
)
async def ignite(
    interaction: Interaction, who: Name | None = None, items: Range[str, 1, 1000] | None = None
) -> None:
    """GM: make characters save or catch fire, in a burning building or anywhere."""
    await act(interaction, RiskFire(who, items or ""))


@fire.command()
@app_commands.describe(who=_WHOM)
async def flames(interaction: Interaction, who: Name | None = None) -> None:
    """GM: put characters in the flames."""
    await act(interaction, Engulf(who))


@fire.command()
@app_commands.describe(who=_WHOM)
async def quench(interaction: Interaction, who: Name | None = None) -> None:
    """GM: put characters out at once, as enough water does."""
    await act(interaction, Quench(who))


@fire.command()
@app_commands.describe(who=_WHOM, rounds="Rounds from the way out. By default 0, which is outside.")
async def place(
    interaction: Interaction, who: Name | None = None, rounds: Range[int, 0, DEEPEST] = 0
) -> None:
    """GM: say how far from the way out characters are."""
    await act(interaction, PlaceInFire(who, rounds), answer="Moved.")


add_plain(fire, "exit", "exit", "Head for the way out.")
add_plain(fire, "deeper", "deeper", "Go a round further from the way out.")
add_plain(fire, "escape", "leave-flames", "Leave the flames that you stand in.")
add_check(fire, "smother", "smother", "Drop and roll, for another save against burning.")
add_plain(fire, "douse", "douse", "Put yourself out with the water at hand.")
add_aid(fire, "help", "put-out", "Smother or douse someone beside you.")
add_aid(fire, "drag", "drag", "Drag someone beside you toward the way out, at half pace.")
add_crossing(fire, "enter", "Go into the burning building.", inside=True)
add_end(fire, "GM: end the fire, and put everyone out.")
