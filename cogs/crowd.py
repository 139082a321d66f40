"""/crowd."""

from enum import StrEnum

from discord import app_commands
from discord.app_commands import Group, Transform

from bot.discord_io.reply import Interaction
from bot.pipeline.opening import start
from cogs.shared.command_factories import add_aid, add_check, add_plain
from cogs.shared.hazard_commands import COVERED, add_crossing, add_end
from cogs.shared.options import Name, OneOf
from rules.core.events import Uproar
from rules.hazards.crowd import Crowd
from rules.hazards.crowd.actions import PanicCrowd, SetCrowd
from rules.hazards.crowd.tables import Density, Motion

crowd = Group(name=Crowd.title, description="Run a crowd.")


class Cause(StrEnum):
    """What the GM can frighten a crowd with."""

    NOW = "now"
    FIGHT = Uproar.FIGHT.value
    LOUD_SPELL = Uproar.LOUD_SPELL.value
    DEADLY_EFFECT = Uproar.DEADLY_EFFECT.value


@crowd.command(name="set")
@app_commands.describe(
    density="How thick it is. A new crowd is moderate.",
    motion="Whether it stands or moves. Giving this also calms a panic.",
    who=COVERED,
)
async def set_crowd(
    interaction: Interaction,
    density: Transform[Density, OneOf(Density)] | None = None,
    motion: Transform[Motion, OneOf(Motion)] | None = None,
    who: Name | None = None,
) -> None:
    """Add a crowd, or change it. With no scene here, open one with you as its GM."""
    await start(interaction, SetCrowd(density, motion, who))


@crowd.command()
@app_commands.describe(cause="A fight or a loud spell may panic it. Now, or a deadly effect, always does.")
async def panic(interaction: Interaction, cause: Transform[Cause, OneOf(Cause)] = Cause.NOW) -> None:
    """GM: frighten the crowd. With none here, start with a moderate one."""
    await start(interaction, PanicCrowd(None if cause is Cause.NOW else Uproar(cause)))


add_check(crowd, "hold", "hold-ground", "Stand your ground. In a panic, that takes a check.")
add_plain(crowd, "follow", "go-along", "Move with a moving crowd.")
add_check(crowd, "resist", "resist", "Push against a moving crowd, so as to act.")
add_check(crowd, "stand", "stand", "Get up off the ground.")
add_check(crowd, "hide", "hide", "Hide among the people.")
add_check(crowd, "cast", "concentrate", "Concentrate on a spell while hemmed in.")
add_aid(crowd, "drag", "drag-out", "Drag someone who is down out of the crowd.")
add_crossing(crowd, "enter", "Go into the crowd.", inside=True)
add_crossing(crowd, "leave", "Get out of the crowd.", inside=False)
add_end(crowd, "GM: end the crowd.")
