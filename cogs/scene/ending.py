"""/scene end: the whole scene, or one layer of it."""

from discord import app_commands
from discord.app_commands import Choice

from bot.discord_io.reply import Interaction
from bot.pipeline.acting import act
from cogs.shared.cog import BotCog
from rules.chase.rulings import EndChase
from rules.combat.rulings import EndFight
from rules.core.gm_actions import EndScene
from rules.core.play import Action
from rules.guards.actions import EndGuards
from rules.hazards.actions import EndHazard
from rules.hazards.hazard import Hazard
from rules.registry import LAYERS
from rules.vehicles.rulings import EndRides

_ENDINGS: dict[str, Action] = {
    "chase": EndChase(),
    "fight": EndFight(),
    "cart": EndRides(),
    **{kind.title: EndHazard(kind.key()) for kind in LAYERS if issubclass(kind, Hazard)},
    "guards": EndGuards(),
}


class EndingPart(BotCog):
    """Ending things."""

    @app_commands.command()
    @app_commands.describe(part="The one part to end, while the rest goes on. Cart takes every mount too.")
    @app_commands.choices(part=[Choice(name=part, value=part) for part in _ENDINGS])
    async def end(self, interaction: Interaction, part: str | None = None) -> None:
        """GM: end the scene, or one part of it."""
        answer = "They go on on foot." if part == "cart" else ""
        await act(interaction, _ENDINGS[part] if part else EndScene(), answer=answer)
