"""/chase start."""

from typing import TypeAlias

from discord import app_commands
from discord.app_commands import Range, Transform
from msgspec import structs

from bot.opening import start
from bot.path import library_of
from bot.reply import Interaction
from cogs.groups import chase
from cogs.options import Creature, OneOf, Speed, counted, with_speed
from rules.chase.actions import NAMELESS_PURSUERS, NAMELESS_QUARRY, LineUp, StartScoreChase
from rules.chase.pursuit import FARTHEST, Side
from rules.chase.scores import Streets
from rules.layer import Throng

Lead: TypeAlias = Range[int, 5, FARTHEST]
SideOption: TypeAlias = Transform[Side, OneOf(Side)]
StreetsOption: TypeAlias = Transform[Streets, OneOf(Streets)]
ThrongOption: TypeAlias = Transform[Throng, OneOf(Throng)]


async def line_up(
    interaction: Interaction,
    quarry: str | None = None,
    speed: int | None = None,
    lead: int | None = None,
    party: Side = Side.PURSUING,
    pursuers: str | None = None,
) -> LineUp:
    """The NPCs that a start command names. `speed` is that of the side that the party is not on."""
    library = library_of(interaction)
    count, name = counted(pursuers) if pursuers else (1, "")
    fleeing = await library.creature(quarry) if quarry else None
    following = await library.creature(name) if name else NAMELESS_PURSUERS if pursuers else None
    named = LineUp(party, lead, fleeing, following, count)
    if speed is None:
        return named
    if party is Side.PURSUING:
        return structs.replace(named, quarry=with_speed(fleeing or NAMELESS_QUARRY, speed))
    return structs.replace(named, pursuers=with_speed(following or NAMELESS_PURSUERS, speed))


@chase.command(name="start")
@app_commands.describe(
    quarry="Who flees: any name, or one of your creatures.",
    speed="The speed of the NPC side, in feet. 30 by default.",
    lead="The head start, in feet. 90 by default.",
    streets="Narrow −2, average, or wide +2.",
    crowd="Dense −4, moderate −2, sparse, or empty +2.",
    party="The side that the players are on. Pursuing by default.",
    pursuers="NPCs who give chase, such as: 4 watchmen",
)
async def chase_start(
    interaction: Interaction,
    quarry: Creature | None = None,
    speed: Speed | None = None,
    lead: Lead | None = None,
    streets: StreetsOption = Streets.AVERAGE,
    crowd: ThrongOption = Throng.SPARSE,
    party: SideOption = Side.PURSUING,
    pursuers: Creature | None = None,
) -> None:
    """Open a chase, with you as its GM."""
    runners = await line_up(interaction, quarry, speed, lead, party, pursuers)
    await start(interaction, StartScoreChase(runners, streets, crowd))
