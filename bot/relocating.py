"""Moving characters between two channels' scenes, in one transaction."""

from bot.answering import show_change
from bot.change import Change
from bot.path import table_of
from bot.reply import Interaction, Reply
from bot.ui.text import listing, plain
from rules.errors import RuleError
from rules.gm_actions import Arrive, Remove, Together
from rules.play import GM_ONLY


async def relocate(interaction: Interaction, names: str, channel: int, side: str | None) -> None:
    """Take the named characters out of this channel's scene, and put them in another's."""
    here, user = await table_of(interaction), interaction.user.id
    there = await interaction.client.tables.get(channel, here.record.guild)
    if there is here:
        raise RuleError("They are in this channel already. Pick another channel or thread.")
    first, second = sorted(
        (here, there), key=lambda table: table.channel
    )  # in one order, or two could deadlock
    async with first.lock, second.lock:
        leaving, arriving = Change(here, user), Change(there, user)
        if user not in leaving.scene.gms:
            raise RuleError(GM_ONLY)
        if there.scene is None or there.scene.over or user not in there.scene.gms:
            raise RuleError("You run no scene there. Start one in that channel, and then move them.")
        movers = leaving.scene.find_all(names)
        arriving.take(Together(tuple(Arrive(mover, leaving.scene.round, side) for mover in movers)))
        leaving.take(Together(tuple(Remove(mover.id) for mover in movers)))
        leaving.answer = f"Moved {listing(plain(mover.name) for mover in movers)} to <#{channel}>."
        await leaving.commit(arriving)
    await show_change(leaving, Reply.to(interaction))
    await show_change(arriving, None)
