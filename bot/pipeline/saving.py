"""Saving and forgetting what a user keeps, so that whatever is replaced can be put back."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.discord_io.reply import Interaction, Reply
from bot.pipeline.acting import act, drafts_of, library_of, state_of
from bot.render.cards.saved_items import handle
from bot.render.components import Button, Row, Screen, address
from bot.render.text import plain
from bot.storage.drafts import REMOVED
from bot.storage.library import ItemKind, SavedItem
from rules.core.character import Character
from rules.core.errors import RuleError
from rules.core.player_actions import Resheet
from rules.core.sheet import Sheet

_REPLACED = "Put back what this replaced"


async def _way_back(interaction: Interaction, kind: ItemKind, old: Sequence[SavedItem], label: str) -> Button:
    await drafts_of(interaction).put(interaction.id, REMOVED, old)
    return Button(label, address("put-back", kind, interaction.id))


async def keep(interaction: Interaction, kind: ItemKind, things: Sequence[SavedItem]) -> list[Row]:
    """Save things. If any took the place of another, the rows returned have a button that undoes that."""
    library = library_of(interaction)
    old = [saved for thing in things if (saved := await library.get(kind, thing.name)) and saved != thing]
    rows: list[Row] = [[await _way_back(interaction, kind, old, _REPLACED)]] if old else []
    await library.put(kind, things)
    return rows


async def forget(interaction: Interaction, kind: ItemKind, typed: str) -> None:
    """Forget a saved item, with a button to put it back."""
    library = library_of(interaction)
    saved = await library.find(kind, typed)
    buttons = [
        await _way_back(interaction, kind, [saved], "Put it back"),
        Button("Delete for good", address("erase", interaction.id), ButtonStyle.danger),
    ]
    await library.forget(kind, saved.name)
    await Reply.to(interaction).private(Screen(f"Forgot **{plain(saved.name)}**.", [buttons]))


async def by_handle(interaction: Interaction, kind: ItemKind, wanted: str) -> SavedItem:
    """What a button or a line of a menu stands for."""
    library = library_of(interaction)
    for name in await library.names(kind):
        if handle(name) == wanted:
            return await library.find(kind, name)
    raise RuleError(f"That {kind} has been forgotten or renamed since. Run the command again.")


async def in_scene(interaction: Interaction) -> Character | None:
    """The user's character in this channel's scene, if that is in play."""
    scene = (await state_of(interaction)).scene
    return scene.played_by(interaction.user.id) if scene and not scene.over else None


def is_played_as(character: Character, name: str) -> bool:
    """Whether a character in a scene is the saved one of this name."""
    return character.sheet.name.casefold() == name.casefold()


async def answer_and_resheet(interaction: Interaction, screen: Screen, sheet: Sheet, was: str = "") -> None:
    """Answer about a saved character, and give its sheet to the user's character here if that is the same."""
    playing = await in_scene(interaction)
    if playing and is_played_as(playing, was or sheet.name):
        if playing.sheet != sheet:
            await act(interaction, Resheet(sheet), answer=_noting(screen, "This scene has the new numbers."))
            return
    elif playing:
        epoch = (await state_of(interaction)).record.epoch
        button = Button("Use in this scene too", address("play-as", handle(sheet.name), epoch))
        screen = _noting(screen, f"In this scene you are still {plain(playing.name)}.")
        screen = screen._replace(rows=[*screen.rows, [button]])
    await Reply.to(interaction).private(screen)


def _noting(screen: Screen, note: str) -> Screen:
    return screen._replace(text=f"{screen.text}\n-# {note}")
