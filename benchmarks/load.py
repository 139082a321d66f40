"""A thousand live scenes: the wait for an answer at a fixed rate, and memory."""

import asyncio
import gc
import itertools
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from statistics import median, quantiles
from typing import TypeVar

from benchmarks import scenes
from benchmarks.figures import Figure, ms
from benchmarks.rig import Rig, floor_bot, real_bot
from benchmarks.slow_disk import SYNC_SECONDS
from tests.wire.interactions import Answer
from tests.wire.parties import Party
from tests.wire.payloads import snowflake
from tests.wire.players import UnansweredError

T = TypeVar("T")

SCENES = 1000
RATE = 200
SECONDS = 60
MANY_PRESSES = 100_000
FLAT = 1.05
AT_ONCE = 20


async def each_of(things: Iterable[T], do: Callable[[T], Awaitable[object]]) -> None:
    """Do something for each thing, a few at a time."""
    remaining = iter(things)

    async def work() -> None:
        for thing in remaining:
            await do(thing)

    await asyncio.gather(*(work() for _ in range(AT_ONCE)))


async def live_scenes(rig: Rig) -> list[Party]:
    """Chases of 8 runners, each on a server of its own, at all stages of a round."""
    parties = [scenes.party_of(rig.discord, 8, snowflake()) for _ in range(SCENES)]
    await rig.restart()

    async def begin(numbered: tuple[int, Party]) -> None:
        number, party = numbered
        await party.start_endless_chase()
        for player in party.players[: number % len(party.players)]:
            await player.click("Run")

    await each_of(enumerate(parties), begin)
    await rig.rest()
    return parties


async def next_press(party: Party) -> Answer | None:
    """Have the next player run. Returns how the bot answered, or None if it did not or refused."""
    await party.discord.until(lambda: party.channel.card.buttons)
    acted = party.card.acted
    player = next((each for each in party.players if each.name not in acted), party.players[0])
    try:
        press = await player.click("Run")
    except UnansweredError:
        return None
    return None if press.private else press.answer


async def at_a_rate(rate: float, do: Callable[[], Awaitable[object]]) -> list[float]:
    """Start something on a fixed schedule. Each is timed from when it was due, so a backlog counts."""
    start = time.monotonic()

    async def timed(due: float) -> float:
        return time.monotonic() - due if await do() else float("inf")

    started = []
    for nth in range(int(rate * SECONDS)):
        due = start + nth / rate
        await asyncio.sleep(due - time.monotonic())
        started.append(asyncio.create_task(timed(due)))
    return await asyncio.gather(*started)


async def under_load() -> AsyncIterator[Figure]:
    """Presses at a fixed rate, with odds and imports going on, on a slow disk and within rate limits."""
    async with real_bot(slow_disk=True) as rig:
        parties = await live_scenes(rig)
        asking = itertools.cycle(await scenes.for_odds(rig.discord))
        pressing, importing = itertools.cycle(parties), itertools.cycle(parties)
        rig.discord.network.rate_limited = True
        gc.disable()  # A collection in this process would be counted as the bot's delay.
        async with rig.metered() as cost:
            waits, odds, imports = await asyncio.gather(
                at_a_rate(RATE, lambda: next_press(next(pressing))),
                at_a_rate(0.5, lambda: next(asking).gm.slash("chase odds")),
                at_a_rate(0.5, lambda: next(importing).gm.slash("npc import", file=scenes.stat_blocks(10))),
            )
        gc.enable()
        refused = sum(call.status == 429 for call in rig.discord.calls)
        lost = await _lost_in_a_kill(rig, parties)

    p99, worst = quantiles(waits, n=100)[-1], max(*waits, *odds, *imports)
    yield Figure(
        f"{SCENES:,} live scenes at {RATE} presses a second",
        "p99 under 100 ms, none over 3 s",
        f"median {ms(median(waits))}, p99 {ms(p99)}, slowest press {ms(max(waits))},"
        f" slowest of all {ms(worst)}; {cost.cpu / SECONDS:.0%} of a core; {refused} rate-limited calls",
        p99 < 0.1 and worst <= 3,
    )
    yield Figure(
        "Durability under that load",
        "no answer before its sync, nothing lost",
        f"quickest answer {ms(min(waits))}; {lost} scenes differ after `kill -9`",
        min(waits) >= SYNC_SECONDS and not lost,
    )


async def _lost_in_a_kill(rig: Rig, parties: Sequence[Party]) -> int:
    shown = [party.card for party in parties]
    await rig.restart()
    await each_of(parties, lambda party: party.gm.slash("scene show"))
    return sum(party.card != card for party, card in zip(parties, shown, strict=True))


async def memory() -> AsyncIterator[Figure]:
    """Resident memory with a thousand scenes in play, and as play goes on."""
    async with real_bot() as rig:
        parties = await live_scenes(rig)
        ours, bare = rig.memory(), await _floor_memory(rig, parties[len(parties[0].players) // 2])
        measured = f"{ours / bare:.2f}× ({ours:.0f} MiB against {bare:.0f} MiB)"
        yield Figure(
            f"Memory with {SCENES:,} live scenes, workers included",
            "at most 3× the floor",
            measured,
            ours <= 3 * bare,
        )

        readings = []
        for _ in range(5):
            for _ in range(MANY_PRESSES // 5 // SCENES):
                await each_of(parties, _good_press)
                await rig.rest()
                rig.discord.clear_records()
            readings.append(rig.memory())
    measured = f"{', '.join(f'{each:.0f}' for each in readings)} MiB, at each {MANY_PRESSES // 5:,}"
    flat = readings[-1] <= FLAT * readings[0]
    yield Figure(f"Memory over {MANY_PRESSES:,} presses", "flat, within 5%", measured, flat)


async def _good_press(party: Party) -> None:
    assert await next_press(party), party.channel.card.text


async def _floor_memory(rig: Rig, party: Party) -> float:
    async with floor_bot(rig, party.channel.card) as floor:
        players = [floor.seat(snowflake()) for _ in range(SCENES)]
        await floor.restart()
        await each_of(players * 10, floor.press)
        return floor.memory()
