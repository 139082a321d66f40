"""How long the odds take, and what they do to a press in another channel meanwhile."""

import asyncio
import re
from collections.abc import AsyncIterator
from statistics import median
from time import monotonic

from benchmarks import scenes
from benchmarks.figures import Figure, ms
from benchmarks.load import next_press
from benchmarks.rig import real_bot
from tests.wire.interactions import Interaction
from tests.wire.parties import Party

ASKS = 5
PRESS_EVERY = 0.02


async def ask_while_others_play(party: Party, others: Party, waits: list[float]) -> Interaction:
    """Ask for the odds, and note the wait for each press at another table until they come."""
    asking = asyncio.create_task(party.gm.slash("chase odds"))
    while not asking.done():
        began = monotonic()
        assert await next_press(others)
        waits.append(monotonic() - began)
        await asyncio.sleep(PRESS_EVERY)
    return await asking


async def odds() -> AsyncIterator[Figure]:
    """The plain score chase, and the slowest of a speed chase, rooftops and a chase through a fire."""
    waits: list[float] = []
    async with real_bot() as rig:
        others = await scenes.chase(rig.discord, 40)
        exact, *simulated = [
            [await ask_while_others_play(party, others, waits) for _ in range(ASKS)]
            for party in await scenes.for_odds(rig.discord)
        ]
    assert all("(exact)" in answer.text for answer in exact)
    seconds = median(answer.seconds for answer in exact)
    yield Figure("Exact odds, 8 runners", "within 100 ms", ms(seconds), seconds <= 0.1)
    seconds = max(median(answer.seconds for answer in answers) for answers in simulated)
    trials = sorted(int(re.search(r"simulated, (\d+)", answers[-1].text)[1]) for answers in simulated)
    measured = f"{ms(seconds)}, for {trials[0]} to {trials[-1]} chases"
    met = seconds <= 2 and trials[0] >= 1000
    yield Figure("Simulated odds, 8 runners", "1,000 chases within 2 s", measured, met)
    measured = f"median {ms(median(waits))}, slowest {ms(max(waits))}"
    yield Figure("A press elsewhere meanwhile", "under 100 ms", measured, max(waits) < 0.1)
