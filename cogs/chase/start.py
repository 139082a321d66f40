"""/chase start."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import TypeAlias

from discord import app_commands
from discord.app_commands import Choice, Range, Transform
from msgspec import structs

from bot.discord_io.reply import Interaction
from bot.pipeline.acting import library_of, state_of
from bot.pipeline.forecast import Difficulty, pitched
from bot.pipeline.opening import start
from cogs.groups import chase
from cogs.shared.options import Creature, OneOf, Speed, counted, with_speed
from cogs.shared.proposals import own_chase, propose
from rules.chase.actions import NAMELESS_PURSUERS, NAMELESS_QUARRY, LineUp
from rules.chase.route.actions import StartSpeedChase
from rules.chase.route.locations import LOCATIONS, OPEN_GROUND
from rules.chase.score.actions import StartScoreChase
from rules.chase.score.maths import Streets
from rules.chase.state import FARTHEST, Side
from rules.core.errors import RuleError
from rules.core.gm_actions import Together
from rules.core.layer import CrowdDensity
from rules.core.play import Action
from rules.core.scene import Scene
from rules.hazards.sewer import Sewer, StartSewer
from rules.hazards.sewer.tables import Depth

Lead: TypeAlias = Range[int, 5, FARTHEST]
SideOption: TypeAlias = Transform[Side, OneOf(Side)]
StreetsOption: TypeAlias = Transform[Streets, OneOf(Streets)]
DifficultyOption: TypeAlias = Transform[Difficulty, OneOf(Difficulty)]
CrowdOption: TypeAlias = Transform[CrowdDensity, OneOf(CrowdDensity)]

QUARRY = "Who flees: any name, or one of your creatures."
SPEED = "The speed of the NPC side, in feet. 30 by default."
LEAD = "The head start, in feet. 90 by default, and less among obstacles or roofs."
DIFFICULTY = "Picks the lead that makes it easy, even or hard for this party."
PARTY = "The side that the players are on. Pursuing by default."
PURSUERS = "NPCs who give chase, such as: 4 watchmen"
_CARRY_ON = (
    "This scene has a chase already. It can go on over this new ground, with the same sides and gaps "
    "and a new count of rounds. For a different chase, use /chase end first."
)


class Rules(StrEnum):
    """The two kinds of chase."""

    SCORE = "score"
    SPEED = "speed"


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


async def start_pitched(
    interaction: Interaction,
    opening: Callable[[LineUp], Action],
    runners: LineUp,
    difficulty: Difficulty | None,
) -> None:
    """Start a chase, at the lead that gives it the difficulty if one is asked for."""
    if difficulty is None and runners == LineUp(runners.party) and await own_chase(interaction):
        await propose(interaction, _CARRY_ON, "Take the chase there", opening(LineUp(carries_on=True)))
        return
    if difficulty is None:
        await start(interaction, opening(runners))
        return
    if runners.lead:
        raise RuleError("A difficulty picks the lead. Leave out one of the two.")
    action = await pitched(interaction, lambda lead: opening(structs.replace(runners, lead=lead)), difficulty)
    await start(interaction, action)


def _on_a_route(scene: Scene | None, setting: str, deadly: bool, runners: LineUp) -> Action:
    """A speed chase, with the hazards of a sewer where its setting is one."""
    action = StartSpeedChase(runners, setting, deadly=deadly)
    if not LOCATIONS[setting].sewer or (scene and not scene.over and scene.layer(Sewer)):
        return action
    return Together((action, StartSewer(Depth.DRY)))  # The route has flooded stretches of its own.


@chase.command(name="start")
@app_commands.describe(
    quarry=QUARRY,
    speed=SPEED,
    lead=LEAD,
    rules="Score: a check each round. Speed: a route with obstacles. Score by default.",
    setting="Where the route runs. It implies the speed rules.",
    streets="Score rules: narrow −2, average, or wide +2.",
    crowd="Score rules: dense −4, moderate −2, sparse, or empty +2.",
    party=PARTY,
    pursuers=PURSUERS,
    difficulty=DIFFICULTY,
    deadly="Glacier: let its chasms be hundreds of feet deep.",
)
@app_commands.choices(setting=[Choice(name=title, value=title) for title in LOCATIONS])
async def chase_start(
    interaction: Interaction,
    quarry: Creature | None = None,
    speed: Speed | None = None,
    lead: Lead | None = None,
    rules: Transform[Rules, OneOf(Rules)] | None = None,
    setting: str | None = None,
    streets: StreetsOption | None = None,
    crowd: CrowdOption | None = None,
    party: SideOption = Side.PURSUING,
    pursuers: Creature | None = None,
    difficulty: DifficultyOption | None = None,
    deadly: bool = False,
) -> None:
    """Open a chase, with you as its GM."""
    if setting and rules is Rules.SCORE:
        raise RuleError("A setting is a route, which takes the speed rules. Leave out rules, or setting.")
    by_speed = bool(setting) or rules is Rules.SPEED
    if by_speed and (streets or crowd):
        raise RuleError("Streets and crowd belong to the score rules. On a route, use /crowd set instead.")
    runners = await line_up(interaction, quarry, speed, lead, party, pursuers)
    opening = (
        partial(_on_a_route, (await state_of(interaction)).scene, setting or OPEN_GROUND, deadly)
        if by_speed
        else partial(
            StartScoreChase, streets=streets or Streets.AVERAGE, crowd_density=crowd or CrowdDensity.SPARSE
        )
    )
    await start_pitched(interaction, opening, runners, difficulty)
