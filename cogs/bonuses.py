"""The forms that ask for bonuses."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from bot.delivery.reply import Interaction, Reply
from bot.path.acting import act, table_of
from bot.path.choosing import choose, unpacked
from bot.sheets.typed import amend
from bot.ui.components import FORM_LENGTH, Button, Field, Screen, address, form
from bot.ui.routes import answers, route
from bot.ui.text import listing, signed
from rules.character import Character
from rules.errors import RuleError
from rules.hazards.hazard import Hazard
from rules.play import Play
from rules.player_actions import GiveBonuses
from rules.scene import Scene
from rules.sheet import Sheet, Stat

_OTHERS = "others"


def read_bonuses(typed: Mapping[str, str]) -> dict[Stat, int]:
    """The bonuses in a form's boxes. A box holds its own stat's number, or names others: "tumble +7"."""
    sheet = Sheet("")
    for key, words in typed.items():
        if key != _OTHERS and not any(letter.isalpha() for letter in words):
            words = f"{key} {words if words[0] in '+-−–' else '+' + words}"
        sheet = amend(sheet, words)
    bonuses = {stat: bonus for stat in Stat if (bonus := sheet.listed(stat)) is not None}
    bonuses |= {ability: sheet.bonus(ability) or 0 for ability in sheet.abilities}
    if not bonuses:
        raise RuleError("I found no bonus there. Type a number, such as +5 or −1.")
    return bonuses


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
        await choose(interaction, key, None, entry, stamp=stamp, bonuses=read_bonuses(typed))


@asynccontextmanager
async def welcoming(interaction: Interaction) -> AsyncIterator[None]:
    """Offer the form to a player whom the block has joined to a scene with a hazard."""
    table, user = await table_of(interaction), interaction.user.id
    newcomer = not (table.scene and table.scene.played_by(user))
    yield
    if newcomer and table.scene and table.scene.layer(Hazard):
        await offer_bonuses(interaction)


async def offer_bonuses(interaction: Interaction) -> None:
    """Invite a player who has just joined to give what the scene's automatic rolls will use."""
    scene = (await table_of(interaction)).require_scene()
    own = scene.played_by(interaction.user.id)
    if own and (lacking := _lacking(scene, own)):
        rolls = listing(stat.title_case for stat in lacking)
        text = f"You are in. I will roll {rolls} for you, at +0 until I know better."
        await Reply.to(interaction).private(
            Screen(text, [[Button("Give bonuses", address("bonuses", None))]])
        )


@route("bonuses")
async def press_bonuses(interaction: Interaction, who: str) -> None:
    """Open one form for the bonuses that are lacking, and any others."""
    scene = (await table_of(interaction)).require_scene()
    character = Play(scene, interaction.user.id).actor(int(who) if who else None)
    fields = [Field(s.value, f"{s.title_case} bonus") for s in _lacking(scene, character)[: FORM_LENGTH - 1]]
    fields.append(Field(_OTHERS, "Any others", "Such as: tumble +7, ref 5", length=300))
    await Reply.to(interaction).ask(form(f"{character.name}'s bonuses", address("give", who), fields))


@route("give")
async def give_bonuses(interaction: Interaction, who: str) -> None:
    """Write down what the form gave."""
    bonuses = read_bonuses(answers(interaction))
    noted = listing((f"{stat.title_case} {signed(bonus)}" for stat, bonus in bonuses.items()), most=12)
    await act(interaction, GiveBonuses(bonuses, int(who) if who else None), answer=f"Noted: {noted}.")
