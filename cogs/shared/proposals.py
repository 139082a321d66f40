"""A start that needs one more tap from the GM, since it changes what is in play."""

from discord import ButtonStyle

from bot.discord_io.reply import Interaction, Reply
from bot.pipeline.acting import drafts_of, state_of
from bot.pipeline.opening import is_forgotten
from bot.render.components import Button, Screen, address
from rules.chase.state import ChaseState
from rules.core.play import Action
from rules.storage.codec import ACTIONS


async def own_chase(interaction: Interaction) -> ChaseState | None:
    """The chase that the user runs here, unless it has turned into a fight or been forgotten."""
    state = await state_of(interaction)
    scene = state.scene
    if not scene or scene.over or is_forgotten(state) or interaction.user.id not in scene.gms:
        return None
    chase = scene.layer(ChaseState)
    return chase if chase and not chase.suspended else None


async def propose(interaction: Interaction, text: str, label: str, action: Action) -> None:
    """Say what an action would do, over a button that takes it."""
    await drafts_of(interaction).put(interaction.id, ACTIONS, action)
    stamp = (await state_of(interaction)).stamp
    button = Button(label, address("proposed", stamp, interaction.id), ButtonStyle.primary)
    await Reply.to(interaction).private(Screen(text, [[button]]))
