"""/chase fight, /rooftop duel and /fight: starting a fight, a fighter's turn, and the GM's calls."""

from enum import StrEnum
from typing import TypeAlias

from discord import app_commands
from discord.app_commands import Group, Range, Transform

from bot.discord_io.reply import Interaction
from bot.pipeline.acting import act, changing, library_of, state_of, take
from bot.pipeline.choosing import choose
from bot.pipeline.opening import start
from bot.render.text import plain
from cogs.groups import chase
from cogs.rooftop import DistrictOption, rooftop
from cogs.shared.command_factories import add_check, add_plain
from cogs.shared.options import (
    BONUS,
    ROLL,
    SAY,
    WHO,
    BonusGiven,
    Creature,
    Die,
    Feet,
    Name,
    OneOf,
    Words,
    counted,
)
from cogs.shared.proposals import own_chase, propose
from rules.chase.route.tables import District
from rules.chase.rulings import Reposition
from rules.chase.state import ChaseState, Side
from rules.combat.events import Heading
from rules.combat.layer import NAMELESS_FOE, StartFight, comes_to_blows
from rules.combat.rulings import BreakContact, EndFight, PlaceFighter
from rules.combat.staging import WIDEST, RoofPlan
from rules.combat.state import RIDGE
from rules.core.character import Character
from rules.core.choices import Entry
from rules.core.errors import RuleError
from rules.core.gm_actions import Together
from rules.core.scene import Scene

fight = Group(name="fight", description="Take your turn in a fight.")

FOE = "NPCs who join against the players, such as: 2 thugs"
TARGET = "Whom. Your nearest foe by default."


class Way(StrEnum):
    """The ways to move, as a user picks them. Each has the name of its `Heading`."""

    TOWARD = "toward"
    AWAY = "away"
    UP = "from the edge"
    DOWN = "to the edge"


WayOption: TypeAlias = Transform[Way, OneOf(Way)]


def _nearest(scene: Scene, chase_: ChaseState | None) -> Character | None:
    """The pursuer who is least far behind."""
    gaps = {who: chase_.runners[who].gap for who in chase_.on_side(Side.PURSUING)} if chase_ else {}
    return scene.cast[min(gaps, key=gaps.__getitem__)] if gaps else None


async def _start_fight(interaction: Interaction, foe: str | None, roofs: RoofPlan | None) -> None:
    """Where a catch has just ended the scene, its GM carries that chase on into the fight."""
    count, name = counted(foe) if foe else (1, "")
    sheet = await library_of(interaction).creature(name) if name else NAMELESS_FOE if foe else None
    action, scene = StartFight(sheet, count, roofs), (await state_of(interaction)).scene
    if scene and scene.over and not foe and interaction.user.id in scene.gms and comes_to_blows(scene):
        async with changing(interaction) as change:
            await take(change, action)
            change.repost()
    elif scene and not comes_to_blows(scene) and (nearest := _nearest(scene, await own_chase(interaction))):
        text = (
            f"A fight starts at contact, and nobody has reached the quarry. Nearest: {plain(nearest.name)}."
        )
        await propose(
            interaction, text, "Close the gap and fight", Together((Reposition(nearest.id, gap=0), action))
        )
    else:
        await start(interaction, action)


@chase.command(name="fight")
@app_commands.describe(foe=FOE)
async def chase_fight(interaction: Interaction, foe: Creature | None = None) -> None:
    """GM: start a fight where the chase has made contact, or with no chase at all."""
    await _start_fight(interaction, foe, None)


@rooftop.command()
@app_commands.describe(
    district="The district, for rolling the height. Lower by default.",
    storeys="The height of the roof, if it is not to be rolled.",
    sloped="Whether the roof slopes. Flat by default.",
    alley="The feet to the next roof. 5 or 10 by default.",
    foe=FOE,
)
async def duel(
    interaction: Interaction,
    district: DistrictOption = District.LOWER,
    storeys: Range[int, 1, 50] | None = None,
    sloped: bool | None = None,
    alley: Range[int, 5, WIDEST] | None = None,
    foe: Creature | None = None,
) -> None:
    """GM: start a fight on a roof, or change the roof that one is on."""
    await _start_fight(interaction, foe, RoofPlan(district, storeys, sloped, alley))


@fight.command()
@app_commands.describe(target=TARGET, who=WHO, say=SAY)
async def attack(
    interaction: Interaction, target: Name | None = None, who: Name | None = None, say: Words | None = None
) -> None:
    """Spend your turn on an attack or a spell, and see the scene's modifiers. The table rolls it."""
    await choose(interaction, "attack", who, Entry(say=say), target=target)


@fight.command()
@app_commands.describe(
    way="Toward by default.",
    feet="How far. More than your speed ends your turn.",
    target=TARGET,
    who=WHO,
    say=SAY,
)
async def move(
    interaction: Interaction,
    way: WayOption = Way.TOWARD,
    feet: Range[int, 1, 2000] | None = None,
    target: Name | None = None,
    who: Name | None = None,
    say: Words | None = None,
) -> None:
    """Move toward a foe or away, or up or down a roof."""
    if target and way in (Way.UP, Way.DOWN):
        raise RuleError("Only a move toward or away takes a target. Leave it out.")
    await choose(interaction, Heading[way.name], who, Entry(say=say, feet=feet), target=target)


@fight.command()
@app_commands.describe(
    target=TARGET,
    bonus="Your grapple bonus. The first one that you give is remembered.",
    roll="Your own d20 for the touch attack.",
    grapple_roll="Your own d20 for the grapple check.",
    who=WHO,
    say=SAY,
)
async def grapple(
    interaction: Interaction,
    target: Name | None = None,
    bonus: BonusGiven | None = None,
    roll: Die | None = None,
    grapple_roll: Die | None = None,
    who: Name | None = None,
    say: Words | None = None,
) -> None:
    """Take hold of a foe, with a charging tackle if they are out of reach."""
    await choose(interaction, "tackle", who, Entry(roll, grapple_roll, None, bonus, say), target=target)


@fight.command()
@app_commands.describe(target=TARGET, bonus=BONUS, roll=ROLL, who=WHO, say=SAY)
async def rush(
    interaction: Interaction,
    target: Name | None = None,
    bonus: BonusGiven | None = None,
    roll: Die | None = None,
    who: Name | None = None,
    say: Words | None = None,
) -> None:
    """Bull rush a foe: back along the street, toward the edge of a roof, or off a cart."""
    await choose(interaction, "rush", who, Entry(roll, bonus=bonus, say=say), target=target)


class Hold(StrEnum):
    """What a grappler can do."""

    BREAK_FREE = "break free"
    LET_GO = "let go"
    DOWN = "wrestle to the edge"
    UP = "wrestle from the edge"
    TOWARD = "drag back"
    AWAY = "force on, or off a cart"

    @property
    def key(self) -> str:
        """The key of its offer."""
        return f"wrestle.{Heading[self.name]}" if self.name in Heading.__members__ else self.replace(" ", "-")


@fight.command()
@app_commands.describe(to="What to try. To break free by default.", bonus=BONUS, roll=ROLL, who=WHO, say=SAY)
async def struggle(
    interaction: Interaction,
    to: Transform[Hold, OneOf(Hold)] = Hold.BREAK_FREE,
    bonus: BonusGiven | None = None,
    roll: Die | None = None,
    who: Name | None = None,
    say: Words | None = None,
) -> None:
    """In a grapple: break free, let go, or move your opponent 5 ft."""
    await choose(interaction, to.key, who, Entry(roll, bonus=bonus, say=say))


@fight.command()
@app_commands.describe(back="Leap the other way.", bonus=BONUS, roll=ROLL, who=WHO, say=SAY)
async def leap(
    interaction: Interaction,
    back: bool = False,
    bonus: BonusGiven | None = None,
    roll: Die | None = None,
    who: Name | None = None,
    say: Words | None = None,
) -> None:
    """Jump to the next roof: after a foe who has left yours, or else away."""
    await choose(
        interaction, "next-roof.back" if back else "next-roof", who, Entry(roll, bonus=bonus, say=say)
    )


@fight.command()
@app_commands.describe(
    who="The fighter to move.",
    distance="Their feet from their nearest foe.",
    edge="Their feet from the edge. It puts one who fell back on the roof.",
)
async def place(
    interaction: Interaction,
    who: Name,
    distance: Feet | None = None,
    edge: Range[int, 0, RIDGE] | None = None,
) -> None:
    """GM: say where a fighter stands."""
    nothing = distance is None and edge is None
    answer = "Nothing changed: give distance or edge." if nothing else "They are in place."
    await act(interaction, PlaceFighter(who, distance, edge), answer=answer)


@fight.command()
@app_commands.describe(rounds="How long it holds each pursuer who reaches it. 1 by default.")
async def barrier(interaction: Interaction, rounds: Range[int, 1, 100] = 1) -> None:
    """GM: rule that a barrier has broken contact. The chase resumes once the pursuers are through."""
    await act(interaction, BreakContact(rounds))


@fight.command()
async def end(interaction: Interaction) -> None:
    """GM: stop the fight. In a chase, quarry who are held are caught, and the rest run on."""
    await act(interaction, EndFight())


add_plain(fight, "delay", "delay", "Let the next in the order go first.")
add_check(fight, "stand", "stand", "Get up off the ground.")
add_check(fight, "climb", "climb", "Pull up from an eave, or climb between the roof and the street.")
