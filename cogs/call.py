"""/call: any of the GM's calls, by name."""

from typing import TypeAlias

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.client import HueAndCry
from bot.discord_io.reply import Interaction
from bot.pipeline.acting import changing, state_of, take
from bot.render.text import listing
from cogs.shared.cog import BotCog
from cogs.shared.gm_screen import show_gm_screen
from cogs.shared.options import WHICH_CART, Name, cart_names, suggestions
from cogs.shared.typed_calls import TYPED_CALLS, Details, TypedCall
from rules.core.choices import GmCall
from rules.core.errors import RuleError
from rules.core.names import matching
from rules.core.scene import Scene
from rules.gm_calls import gm_calls

Rounds: TypeAlias = Range[int, 0, 100]
_MOST_LISTED = 12


def _one_tap(call: GmCall) -> TypedCall:
    return TypedCall(call.label, None, lambda _: call.action, takes=())


def _open_labels(scene: Scene) -> list[str]:
    typed = [c for c in TYPED_CALLS if not scene.over and (c.layer is None or scene.layer(c.layer))]
    typed.sort(key=lambda call: call.layer is None)
    return list(dict.fromkeys((*(c.label for c in gm_calls(scene)), *(c.label for c in typed))))


def _call_named(scene: Scene, typed: str) -> TypedCall:
    """One that is not open is found by its whole name, so that the rules can say what it lacks."""
    calls = {call.label: call for call in (*map(_one_tap, gm_calls(scene)), *TYPED_CALLS)}
    labels = _open_labels(scene)
    meant = matching(typed, calls, whole_words=True)
    meant = [label for label in meant if label in labels] or meant
    if len(meant) > 1:
        raise RuleError(f"That could be {listing(meant, _MOST_LISTED)}. Say which.")
    if not meant:
        others = f"Open now: {listing(labels, _MOST_LISTED)}." if labels else "None is."
        raise RuleError(f"No such call is open. {others}")
    return calls[meant[0]]


def _check_details(call: TypedCall, given: Details) -> None:
    named = [option for option, value in given._asdict().items() if value not in (None, "")]
    if spare := [option for option in named if option not in call.takes]:
        raise RuleError(f"“{call.label}” takes no {spare[0]} option. Leave it out.")
    if call.needs and call.needs not in named:
        raise RuleError(f"“{call.label}” needs a name in its {call.needs} option.")


async def _open_calls(interaction: Interaction, typed: str) -> list[Choice[str | int | float]]:
    """For the GM alone, since a call's label may name a secret."""
    scene = (await state_of(interaction)).scene
    return suggestions(_open_labels(scene), typed) if scene and interaction.user.id in scene.gms else []


class CallCog(BotCog):
    """/call."""

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        call="What happens. The list has all that can now. Leave it out for the GM screen.",
        who="Whom it happens to, with commas. A call about fire takes everyone by default.",
        rounds="How long a barrier holds (1), or how far a fire's exit is (0, which is outside).",
        items="For catching fire: flammable things that they carry, with commas, besides their sheet's.",
        cart=WHICH_CART,
    )
    @app_commands.autocomplete(call=_open_calls, cart=cart_names)
    async def call(
        self,
        interaction: Interaction,
        call: Range[str, 1, 200] | None = None,
        who: Name | None = None,
        rounds: Rounds | None = None,
        items: Range[str, 1, 1000] | None = None,
        cart: Range[str, 1, 100] | None = None,
    ) -> None:
        """GM: make something happen, such as a barrier, a fall, or someone catching fire."""
        if call is None:
            await show_gm_screen(interaction)
            return
        given = Details(who or "", rounds, items or "", cart or "")
        async with changing(interaction) as change:
            change.scene.require_gm(change.by)
            meant = _call_named(change.scene, call)
            _check_details(meant, given)
            await take(change, meant.action(given))
            change.answer = meant.answer


async def setup(bot: HueAndCry) -> None:
    """Load the cog."""
    await bot.add_cog(CallCog(bot))
