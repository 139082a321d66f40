"""Starting something in a channel: a new scene, or a layer on the one that is there."""

from msgspec import structs

from bot.delivery.permissions import require_permissions
from bot.delivery.reply import Interaction, Reply
from bot.options import DAY, PICTURES
from bot.path.acting import changing, table_of, take
from bot.path.change import Change
from bot.path.rewind import new_seed
from bot.storage.drafts import put_draft
from bot.storage.servers import load_defaults
from bot.timers.timing import now
from bot.ui.components import Button, Screen, address
from bot.ui.text import mention
from rules.codec import encode
from rules.errors import RuleError
from rules.play import Action
from rules.scene import Scene

FORGOTTEN_AFTER = 2 * DAY
NO_PICTURES = "-# No pictures here: I lack the Attach Files permission."


async def start(interaction: Interaction, action: Action, *, afresh: bool | None = None) -> None:
    """Take an action that opens a scene if there is none in play, and post the card.

    Where the scene there has lain idle for days, ask whether to start `afresh`.
    """
    table = await table_of(interaction)
    if not table.record.private:
        require_permissions(interaction)
    if afresh is None and _in_play(table.scene) and now() - table.record.touched > FORGOTTEN_AFTER:
        await _ask_about_old_scene(interaction, action)
        return
    async with changing(interaction) as change:
        if afresh and _in_play(change.before) and now() - table.record.touched <= FORGOTTEN_AFTER:
            raise RuleError("This channel's scene is in play again. Its GM can end it with /scene end.")
        if afresh or not _in_play(change.before):
            await open_scene(change)
        elif change.by not in change.scene.gms:
            raise RuleError(
                "Someone else's scene is in play here. Start yours in a thread, or see /scene gm."
            )
        await take(change, action)
        change.repost()
        if PICTURES.of(change.scene) and not table.can_attach:
            change.record = structs.replace(change.record, notice=NO_PICTURES)


async def open_scene(change: Change) -> None:
    """Begin an empty scene with the server's defaults, and the user as its GM."""
    defaults = await load_defaults(change.table.bot.database, change.record.guild)
    change.open(Scene(new_seed(), (change.by,), settings=dict(defaults.settings)))


def _in_play(scene: Scene | None) -> bool:
    return scene is not None and not scene.over


async def _ask_about_old_scene(interaction: Interaction, action: Action) -> None:
    table, user = await table_of(interaction), interaction.user.id
    scene = table.require_scene()
    await put_draft(table.bot.database, interaction.id, table.record.guild, user, encode(action))
    buttons = [Button("Start afresh", address("start", interaction.id, "afresh"))]
    if user in scene.gms:
        buttons.append(Button("Add to it", address("start", interaction.id, "add")))
    text = (
        f"{mention(scene.gms[0])}'s scene is still open here, in round {scene.round}."
        f" It was last played <t:{table.record.touched:.0f}:R>."
    )
    await Reply.to(interaction).private(Screen(text, [buttons]))
