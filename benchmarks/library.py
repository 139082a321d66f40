"""Autocomplete over as many saved creatures as a GM may keep."""

from collections.abc import AsyncIterator
from functools import partial

from benchmarks import scenes
from benchmarks.figures import Figure, against
from benchmarks.presses import BATCH, floor_cost, taking_turns
from benchmarks.rig import Rig, floor_bot, real_bot
from tests.wire.players import Player

SAVED = 200
TYPED = ("", "b", "ba", "or", "zz")


async def suggestion_cost(rig: Rig, gm: Player) -> float:
    """CPU for one keystroke's suggestions."""
    async with rig.metered() as cost:
        for typed in TYPED * (BATCH // len(TYPED)):
            await gm.autocomplete("chase start", "quarry", typed)
    return cost.cpu / BATCH


async def autocomplete() -> AsyncIterator[Figure]:
    """Against the floor's press, and against the floor answering with 25 choices that it has ready."""
    async with real_bot() as rig:
        party = await scenes.chase(rig.discord, 8)
        await scenes.save_creatures(party.gm, SAVED)
        choices = (await party.gm.autocomplete("chase start", "quarry", "")).choices
        async with floor_bot(rig, party.channel.card, choices) as floor:
            player = floor.seat()
            ours, press, ready_made = await taking_turns(
                partial(suggestion_cost, rig, party.gm),
                partial(floor_cost, floor, player),
                partial(suggestion_cost, floor, player),
            )
    yield against(f"Autocomplete over {SAVED} saved creatures", ours, press, 2)
    yield against("The same", ours, ready_made, 2, "the floor's ready-made choices")
