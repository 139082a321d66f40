"""The forms that ask for bonuses."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from functools import partial

from bot.discord_io.reply import Interaction, Reply
from bot.discord_io.routes import answers, route
from bot.importers.sheets.summary import sheet_lines
from bot.importers.sheets.typed import amend
from bot.pipeline.acting import changing, state_of, take
from bot.pipeline.choosing import choose, unpacked, with_numbers
from bot.render.components import FORM_LENGTH, Button, Field, Screen, address, form
from bot.render.text import listing, plain
from rules.core.character import Character
from rules.core.errors import RuleError
from rules.core.play import Play
from rules.core.player_actions import Resheet
from rules.core.scene import Scene
from rules.core.sheet import Sheet, Stat
from rules.hazards.hazard import Hazard

_OTHERS = "others"


def typed_line(typed: Mapping[str, str]) -> str:
    """A form's boxes as a line for a sheet. A box holds its own stat's number, or names others: "hp 9"."""
    if not typed:
        raise RuleError("I found no bonus there. Type a number, such as +5 or −1.")

    def clause(key: str, words: str) -> str:
        if key == _OTHERS or any(letter.isalpha() for letter in words):
            return words
        return f"{key} {words if words[0] in '+-−–' else '+' + words}"

    return "; ".join(clause(key, words) for key, words in typed.items())


def _lacking(scene: Scene, character: Character) -> list[Stat]:
    """The bonuses that have been assumed, and then those that the layers will need."""
    wanted = dict.fromkeys((*character.assumed, *(stat for layer in scene.active for stat in layer.wants)))
    return [stat for stat in wanted if character.sheet.bonus(stat) is None]


@route("ask")
async def answer_once(
    interaction: Interaction, stamp: str, key: str, roll: str, chase_roll: str, skill: str
) -> None:
    """Remember the bonus that a choice lacked, and go on with the choice."""
    typed = answers(interaction)
    entry = unpacked(roll, chase_roll, skill, typed.pop("say", None))
    async with welcoming(interaction):
        await choose(interaction, key, None, entry, stamp=stamp, given=typed_line(typed))


@asynccontextmanager
async def welcoming(interaction: Interaction) -> AsyncIterator[None]:
    """Offer the form to a player whom the block has joined to a scene with a hazard."""
    state, user = await state_of(interaction), interaction.user.id
    newcomer = not (state.scene and state.scene.played_by(user))
    yield
    if newcomer and state.scene and state.scene.layer(Hazard):
        await offer_bonuses(interaction)


async def offer_bonuses(interaction: Interaction) -> None:
    """Invite a player who has just joined to give what the scene's automatic rolls will use."""
    scene = (await state_of(interaction)).require_scene()
    own = scene.played_by(interaction.user.id)
    if own and (lacking := _lacking(scene, own)):
        rolls = listing(stat.title_case for stat in lacking)
        text = f"You are in. I will roll {rolls} for you, at +0 until I know better."
        await Reply.to(interaction).private(
            Screen(text, [[Button("Give bonuses", address("bonuses", None))]])
        )


@route("bonuses")
async def press_bonuses(interaction: Interaction, who: str, epoch: str = "") -> None:
    """Open one form for the bonuses that are lacking, and any others."""
    state = await state_of(interaction)
    state.require_epoch(epoch)
    scene = state.require_scene()
    character = Play(scene, interaction.user.id).actor(int(who) if who else None)
    fields = [Field(s.value, f"{s.title_case} bonus") for s in _lacking(scene, character)[: FORM_LENGTH - 1]]
    fields.append(Field(_OTHERS, "Any others", "Such as: tumble +7, ref 5, hp 12", length=300))
    form_id = address("give", who, state.record.epoch if who else None)  # A user's own suits any scene.
    await Reply.to(interaction).ask(form(f"{character.name}'s bonuses", form_id, fields))


@route("give")
async def give_bonuses(interaction: Interaction, who: str, epoch: str) -> None:
    """Write down all that the form gave. On the user's own character, it is saved too."""
    line = typed_line(answers(interaction))
    async with changing(interaction) as change:
        change.state.require_epoch(epoch)
        character = Play(change.scene, change.by).actor(int(who) if who else None)
        if character.player == change.by:
            change.remember(partial(with_numbers, line=line))
        await take(change, Resheet(with_numbers(character.sheet, line), character.id))
        change.answer = f"Noted: {plain(' · '.join(sheet_lines(amend(Sheet(''), line))) or line)}."
