"""The draft scene that a GM prepares in private. `state_of` sends their commands there meanwhile."""

from msgspec import structs

from bot.discord_io.reply import Interaction
from bot.storage.channel_state import ChannelState
from bot.timing.clock import now
from rules.core.errors import RuleError


async def _channel_itself(interaction: Interaction) -> ChannelState:
    """The channel's own state, whether or not the user is preparing there."""
    return await interaction.client.channels.get(interaction.channel_id or 0, interaction.guild_id or 0)


async def open_draft_scene(interaction: Interaction) -> None:
    """Give the user an empty draft scene in this channel."""
    channel, user = await _channel_itself(interaction), interaction.user.id
    scene = channel.scene
    if scene and not scene.over and (user in scene.gms or scene.played_by(user)):
        raise RuleError("You are in this channel's scene. Prepare the next one in another channel or thread.")
    # No channel has a negative id. The epoch keeps its buttons from ever passing for the channel's.
    draft = await interaction.client.channels.get(-interaction.id, channel.record.guild)
    async with draft.lock:
        await draft.save(structs.replace(draft.record, private=True, epoch=interaction.id))
    async with channel.lock:
        draft_scenes = {**channel.record.draft_scenes, user: draft.channel}
        # An idle channel's record is deleted in time, and the GM's next command would then be public.
        touched = channel.record.touched if scene and not scene.over else now()
        await channel.save(structs.replace(channel.record, draft_scenes=draft_scenes, touched=touched))


async def close_draft_scene(interaction: Interaction) -> None:
    """Have the user's commands here go to the channel again."""
    channel = await _channel_itself(interaction)
    async with channel.lock:
        draft_scenes = {
            user: draft for user, draft in channel.record.draft_scenes.items() if user != interaction.user.id
        }
        await channel.save(structs.replace(channel.record, draft_scenes=draft_scenes))
