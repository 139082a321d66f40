"""Working out odds, and the lead for a difficulty, without holding up other channels."""

import asyncio
from collections.abc import Callable
from enum import StrEnum
from time import perf_counter

from bot.discord_io.reply import Interaction
from bot.pipeline.acting import state_of
from bot.storage.servers import load_defaults
from rules.chase.state import ChaseState
from rules.core.cast import enter
from rules.core.errors import RuleError
from rules.core.play import TIMER, Action, Play
from rules.core.scene import Scene
from rules.core.sheet import Sheet
from rules.core.sides import Side
from rules.engine import apply
from rules.odds.exact import exact_outlook
from rules.odds.outlook import Outlook
from rules.odds.simulated import Trials
from rules.storage.codec import clone

THINKING_TIME = 0.7
MOST_TRIALS = 1000
STINT = 0.001
USUAL_PARTY = 4
LEADS = (10, 20, 30, 40, 50, 60, 70, 80, 90, 105, 120, 150, 180, 210, 240)


class Difficulty(StrEnum):
    """How hard a chase is for the party."""

    EASY = "easy"
    EVEN = "even"
    HARD = "hard"


PARTY_WINS = {Difficulty.EASY: 0.8, Difficulty.EVEN: 0.5, Difficulty.HARD: 0.2}


async def outlook(scene: Scene, seconds: float = THINKING_TIME) -> Outlook:
    """The exact odds where they can be had, and otherwise as many trials as there is time for."""
    chase = scene.require(ChaseState)
    if not (chase.on_side(Side.FLEEING) and chase.on_side(Side.PURSUING)):
        raise RuleError("Odds need someone on each side. Have a player join, or use /scene add.")
    if chase.suspended:
        raise RuleError("A fight is the table's to decide. Ask again when the chase resumes.")
    if exact := exact_outlook(scene):
        return exact
    trials, began = Trials(scene), perf_counter()
    deadline = began + seconds
    while not trials.count or (trials.count < MOST_TRIALS and perf_counter() < deadline):
        for _ in trials.play():
            if perf_counter() - began > STINT:
                await _give_way()
                began = perf_counter()
    return trials.outlook


async def _give_way() -> None:
    """Let other work run. `sleep(0)` would starve the database's thread of the GIL, and stall commits."""
    await asyncio.to_thread(lambda: None)


async def pitched(
    interaction: Interaction, start_at: Callable[[int], Action], difficulty: Difficulty
) -> Action:
    """The start whose lead gives the channel's party a chase of this difficulty."""
    return start_at(await lead_for(await _trial_scene(interaction), start_at, difficulty))


async def lead_for(scene: Scene, start_at: Callable[[int], Action], difficulty: Difficulty) -> int:
    """Halve the range of leads, as a longer one makes a catch less likely, and take the nearest tried."""
    misses: dict[int, float] = {}
    low, high = 0, len(LEADS) - 1
    while low <= high:
        middle = (low + high) // 2
        started = apply(scene, start_at(LEADS[middle]), TIMER).scene
        wanted = PARTY_WINS[difficulty]
        if started.require(ChaseState).party is Side.FLEEING:
            wanted = 1 - wanted
        miss = misses[LEADS[middle]] = (await outlook(started, THINKING_TIME / 2)).catch - wanted
        low, high = (middle + 1, high) if miss > 0 else (low, middle - 1)
    return min(misses, key=lambda lead: abs(misses[lead]))


async def _trial_scene(interaction: Interaction) -> Scene:
    """The scene that the chase will start in, with its party, or the last scene's, or a usual one."""
    state = await state_of(interaction)
    last = state.scene
    party = [character.sheet for character in last.cast.values() if character.player] if last else []
    if last and not last.over:
        if party:
            return last
        scene = clone(last)
    else:
        defaults = await load_defaults(state.database, state.record.guild)
        scene = Scene(b"trial", (interaction.user.id,), settings=dict(defaults.settings))
    for player, sheet in enumerate(party or [Sheet("Runner")] * USUAL_PARTY, start=1):
        enter(Play(scene), sheet, player=player)
    return scene
