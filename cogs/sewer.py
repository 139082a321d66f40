"""/sewer."""

from typing import TypeAlias

from discord import app_commands
from discord.app_commands import Group, Transform

from bot.discord_io.reply import Interaction
from bot.pipeline.acting import act
from bot.pipeline.opening import start
from cogs.shared.command_factories import add_aid, add_check, add_plain
from cogs.shared.hazard_commands import COVERED, add_crossing, add_end
from cogs.shared.options import Name, OneOf
from rules.hazards.sewer import Sewer, StartSewer
from rules.hazards.sewer.layer import ChangeSewer
from rules.hazards.sewer.tables import Depth

sewer = Group(name=Sewer.title, description="Run a sewer.")

DepthOption: TypeAlias = Transform[Depth, OneOf(Depth)]
_describe_stretch = app_commands.describe(
    water="Dry; flooded, which halves speed, as at the start; or chest-deep, where the fallen can drown.",
    slime="Whether running takes Balance. Yes at the start.",
    stench="Whether the air calls for a Fortitude save. Yes at the start.",
)


@sewer.command(name="start")
@_describe_stretch
@app_commands.describe(who=COVERED)
async def start_sewer(
    interaction: Interaction,
    water: DepthOption | None = None,
    slime: bool | None = None,
    stench: bool | None = None,
    who: Name | None = None,
) -> None:
    """Go down into a sewer. With no scene here, open one with you as its GM."""
    await start(interaction, StartSewer(water, slime, stench, who))


@sewer.command(name="set")
@_describe_stretch
async def set_stretch(
    interaction: Interaction,
    water: DepthOption | None = None,
    slime: bool | None = None,
    stench: bool | None = None,
) -> None:
    """GM: say what the next stretch of sewer is like."""
    await act(interaction, ChangeSewer(water, slime, stench))


add_check(sewer, "wade", "wade", "Press on, at a double move.")
add_check(sewer, "run", "dash", "Run for it, and risk the slime.")
add_check(sewer, "stand", "stand", "Get up. In chest-deep water, that takes a check.")
add_check(sewer, "search", "search-murk", "Search for something under the water.")
add_plain(sewer, "strike", "strike-murk", "Roll the miss chance of an attack on something under the water.")
add_aid(sewer, "haul", "haul", "Get someone's head above water.")
add_crossing(sewer, "enter", "Go down into the sewer.", inside=True)
add_crossing(sewer, "leave", "Climb out into fresh air.", inside=False)
add_end(sewer, "GM: end the sewer. Everyone is back in fresh air.")
