"""/route: the GM's changes to the obstacles of a speed chase."""

from typing import TypeAlias

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.client import HueAndCry
from bot.discord_io.reply import Interaction
from bot.pipeline.acting import act
from cogs.shared.cog import BotCog
from cogs.shared.options import ROUTE_CHANGED, STRETCH_NUMBER, FeetAhead, OneOf, Skill, StretchNumber
from rules.chase.route.edits import USUAL_AHEAD, USUAL_LENGTH, AddObstacle, ChangeObstacle
from rules.chase.route.stretches import Ground, Obstacle
from rules.core.cast import clean_name
from rules.core.sheet import Stat

GroundOption: TypeAlias = Transform[Ground, OneOf(Ground)]
Length: TypeAlias = Range[int, 5, 200]
Dc: TypeAlias = Range[int, 1, 60]
Depth: TypeAlias = Range[int, 0, 1000]

_DETAILS = {
    "kind": "What it is.",
    "name": "What the card calls it.",
    "ahead": "Feet ahead of the quarry; less than 0 is behind them.",
    "length": "Its length in feet. A gap's sets the DC to jump it.",
    "dc": "The DC of ice, oil or a hurdle.",
    "skill": "The skill for ice, oil or a hurdle.",
    "depth": "The depth of a gap or a chasm, in feet.",
}


class RouteCog(
    BotCog, commands.GroupCog, name="route", description="GM: change the ground of a speed chase."
):
    """The /route commands."""

    @app_commands.command()
    @app_commands.describe(**_DETAILS)
    async def add(
        self,
        interaction: Interaction,
        kind: GroundOption = Ground.RUBBLE,
        name: str | None = None,
        ahead: FeetAhead = USUAL_AHEAD,
        length: Length = USUAL_LENGTH,
        dc: Dc = 10,
        skill: Skill | None = None,
        depth: Depth = 10,
    ) -> None:
        """GM: put an obstacle on the route."""
        usual = (Stat.JUMP, Stat.CLIMB) if kind is Ground.HURDLE else (Stat.BALANCE,)
        called = clean_name(name) if name else f"the {kind}"
        obstacle = Obstacle(kind, called, length, dc=dc, skills=(skill,) if skill else usual, depth=depth)
        await act(interaction, AddObstacle(obstacle, ahead), answer=ROUTE_CHANGED)

    @app_commands.command()
    @app_commands.describe(number=STRETCH_NUMBER, **_DETAILS)
    async def change(
        self,
        interaction: Interaction,
        number: StretchNumber | None = None,
        kind: GroundOption | None = None,
        name: str | None = None,
        ahead: FeetAhead | None = None,
        length: Length | None = None,
        dc: Dc | None = None,
        skill: Skill | None = None,
        depth: Depth | None = None,
    ) -> None:
        """GM: change an obstacle."""
        action = ChangeObstacle(number, kind, name and clean_name(name), ahead, length, dc, skill, depth)
        nothing = action == ChangeObstacle(number)
        await act(
            interaction, action, answer="Nothing changed: say what to change." if nothing else ROUTE_CHANGED
        )

    @app_commands.command()
    @app_commands.describe(number=STRETCH_NUMBER)
    async def remove(self, interaction: Interaction, number: StretchNumber | None = None) -> None:
        """GM: take an obstacle off the route."""
        await act(interaction, ChangeObstacle(number, remove=True), answer=ROUTE_CHANGED)


async def setup(bot: HueAndCry) -> None:
    """Load the cog."""
    await bot.add_cog(RouteCog(bot))
