"""The private table at which a GM prepares a scene. `table_of` sends their commands there meanwhile."""

from msgspec import structs

from bot.discord_io.reply import Interaction
from bot.storage.channel_state import Table
from bot.timing.schedule import now
from rules.core.errors import RuleError


async def channel_table(interaction: Interaction) -> Table:
    """The channel's own table, whether or not the user is preparing there."""
    return await interaction.client.tables.get(interaction.channel_id or 0, interaction.guild_id or 0)


async def open_bench(interaction: Interaction) -> None:
    """Give the user an empty private table in this channel."""
    channel, user = await channel_table(interaction), interaction.user.id
    scene = channel.scene
    if scene and not scene.over and (user in scene.gms or scene.played_by(user)):
        raise RuleError("You are in this channel's scene. Prepare the next one in another channel or thread.")
    # No channel has a negative id. The epoch keeps its buttons from ever passing for the channel's.
    bench = await interaction.client.tables.get(-interaction.id, channel.record.guild)
    async with bench.lock:
        await bench.save(structs.replace(bench.record, private=True, epoch=interaction.id))
    async with channel.lock:
        benches = {**channel.record.benches, user: bench.channel}
        # An idle channel's record is deleted in time, and the GM's next command would then be public.
        touched = channel.record.touched if scene and not scene.over else now()
        await channel.save(structs.replace(channel.record, benches=benches, touched=touched))


async def close_bench(interaction: Interaction) -> None:
    """Have the user's commands here go to the channel again."""
    channel = await channel_table(interaction)
    async with channel.lock:
        benches = {
            user: bench for user, bench in channel.record.benches.items() if user != interaction.user.id
        }
        await channel.save(structs.replace(channel.record, benches=benches))
