"""What /chase fight and /rooftop duel share: starting a fight."""

from bot.discord_io.reply import Interaction
from bot.pipeline.acting import changing, library_of, state_of, take
from bot.pipeline.opening import start
from bot.render.text import plain
from cogs.shared.options import (
    how_many,
)
from cogs.shared.proposals import own_chase, propose
from rules.chase.rulings import Reposition
from rules.chase.state import ChaseState, Side
from rules.combat.layer import NAMELESS_FOE, StartFight, comes_to_blows
from rules.combat.staging import RoofPlan
from rules.core.character import Character
from rules.core.gm_actions import Together
from rules.core.scene import Scene

FOE = "NPCs who join against the players, such as: 2 thugs"


def _nearest(scene: Scene, chase_: ChaseState | None) -> Character | None:
    """The pursuer who is least far behind."""
    gaps = {who: chase_.runners[who].gap for who in chase_.on_side(Side.PURSUING)} if chase_ else {}
    return scene.cast[min(gaps, key=gaps.__getitem__)] if gaps else None


async def start_fight(interaction: Interaction, foe: str | None, roofs: RoofPlan | None) -> None:
    """Where a catch has just ended the scene, its GM carries that chase on into the fight."""
    count, name = await how_many(interaction, foe or "")
    sheet = await library_of(interaction).creature(name) if name else NAMELESS_FOE if foe else None
    action, scene = StartFight(sheet, count or 1, roofs), (await state_of(interaction)).scene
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
