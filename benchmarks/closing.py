"""The CPU that closing a round takes, and the Discord calls that each kind of action makes."""

from collections.abc import AsyncIterator, Awaitable, Sequence
from functools import partial

from benchmarks import scenes
from benchmarks.figures import Figure, against, ms
from benchmarks.presses import floor_for, tables, taking_turns
from benchmarks.rig import Rig, real_bot
from tests.wire.parties import Party

TABLES = 10
ROUNDS = 3
PICTURE_SECONDS, PICTURE_BYTES = 0.015, 60_000


async def hazard_cost(rig: Rig) -> float:
    """CPU to close a round of a chase through a crowd and a fire, with no picture."""
    parties = [await scenes.chase_through_hazards(rig.discord, 8) for _ in range(TABLES)]
    return await closing_cost(rig, parties, "off")


async def closing_cost(rig: Rig, parties: Sequence[Party], pictures: str) -> float:
    """CPU to close a round in which one player has yet to move."""
    for party in parties:
        await party.gm.slash("scene settings", setting="pictures", value=pictures)
    cpu = 0.0
    for _ in range(ROUNDS):
        await rig.rest()
        for party in parties:
            for player in party.players[:-1]:
                await player.click("Run")
        async with rig.metered() as cost:
            for party in parties:
                await scenes.next_round(party)
        cpu += cost.cpu
        assert all(bool(party.channel.card.attachments) == (pictures == "on") for party in parties)
    return cpu / (len(parties) * ROUNDS)


async def closing() -> AsyncIterator[Figure]:
    """With hazards; and what the picture adds to a plain chase, whose card has room for one."""
    async with real_bot() as rig:
        async with floor_for(rig, await scenes.chase_through_hazards(rig.discord, 8)) as bare:
            costs = await taking_turns(partial(hazard_cost, rig), bare)
        yield against("Closing a round of chase, crowd and fire, no picture", *costs, 5)

        parties = await tables(rig, 8)
        plain, pictured = await taking_turns(
            *(partial(closing_cost, rig, parties, pictures) for pictures in ("off", "on"))
        )
    extra, size = pictured - plain, max(len(party.channel.card.attachments[0].data) for party in parties)
    fits = extra <= PICTURE_SECONDS and size <= PICTURE_BYTES
    measured = f"{ms(extra)} and {size / 1000:.0f} kB, on a close of {ms(plain)}"
    yield Figure("The picture of a plain chase, 8 runners", "at most 15 ms and 60 kB", measured, fits)


async def calls() -> AsyncIterator[Figure]:
    """Count the calls for a button, a command and a private menu, in mid-round and when they close it."""
    async with real_bot() as rig:

        async def count(move: Awaitable[object]) -> int:
            async with rig.metered() as cost:
                await move
            return cost.calls

        party = await scenes.chase(rig.discord, 3)
        for name, most, act in (
            ("card button", 1, lambda player: player.click("Run", on=player.channel.card)),
            ("slash command", 2, lambda player: player.slash("chase run")),
            ("private menu", 2, lambda player: player.click("Stay put")),
        ):
            await _open_menus(party)
            during, last = [await count(act(player)) for player in party.players]
            yield Figure(
                f"Discord calls for a {name}",
                f"{most}, or {most + 1} if it closes the round",
                f"{during}, or {last}",
                during <= most and last <= most + 1,
            )


async def _open_menus(party: Party) -> None:
    for player in party.players:
        await player.click("More…", on=party.channel.card)
