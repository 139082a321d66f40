"""Moving characters between two channels' scenes, in one transaction."""

from contextlib import suppress

from bot.delivery.answering import show_change
from bot.delivery.faults import DISCORD_FAULTS
from bot.delivery.permissions import require_permissions_in
from bot.delivery.reply import Interaction, Reply
from bot.path.acting import table_of
from bot.path.change import Change
from bot.path.parting import parting
from bot.path.rewind import new_seed
from bot.ui.text import listing, plain
from rules.errors import RuleError
from rules.scene import Scene


async def relocate(interaction: Interaction, names: str, channel: int, side: str | None) -> None:
    """Take the named characters out of this channel's scene, and put them in another's, new if need be."""
    here, user = await table_of(interaction), interaction.user.id
    there = await interaction.client.tables.get(channel, here.record.guild)
    if there is here:
        raise RuleError("They are in this channel already. Pick another channel or thread.")
    require_permissions_in(interaction, channel)
    first, second = (here, there) if here.channel < channel else (there, here)  # Or two moves could deadlock.
    async with first.lock, second.lock:
        leaving, arriving = Change(here, user), Change(there, user)
        _move(leaving, arriving, names, side)
        await leaving.commit(arriving)
    reply = Reply.to(interaction)
    await show_change(leaving, reply)
    if refusal := await show_change(arriving, None):
        with suppress(*DISCORD_FAULTS):
            await reply.private(f"They have moved, but there is no card in <#{channel}>: {refusal}.")


def _move(leaving: Change, arriving: Change, names: str, side: str | None) -> None:
    scene = leaving.scene
    scene.require_gm(leaving.by)
    opens = arriving.before is None or arriving.before.over
    if opens:
        arriving.open(Scene(new_seed(), scene.gms, settings=dict(scene.settings)))
    elif leaving.by not in arriving.scene.gms:
        raise RuleError("Someone else's scene is in play there. Pick another channel or thread.")
    movers, departure, arrival = parting(scene, names, side, opens=opens)
    arriving.take(arrival)
    arriving.repost()
    leaving.take(departure)
    leaving.answer = f"Moved {listing(plain(mover.name) for mover in movers)} to <#{arriving.table.channel}>."
