"""Bringing characters into a scene, dividing squads, and taking characters out."""

import re
import unicodedata
from itertools import count as counting

from msgspec import structs

from rules.character import Character, Flight
from rules.errors import MAX_CHARACTERS, MAX_NAME, RuleError
from rules.events import Divided, Joined, Left
from rules.grapple import release
from rules.play import Play
from rules.scene import Scene
from rules.sheet import Sheet

_SOME = re.compile(r"([1-9]\d{0,2})\s+(?:of\s+)?(?:the\s+)?(.+)", re.IGNORECASE | re.ASCII)
_JOINER = "\N{ZERO WIDTH JOINER}"  # part of many emoji and of some scripts


def one_line(typed: str) -> str:
    """Text without line breaks, or the invisible characters that could reorder what stands beside it."""
    words = " ".join(typed.split())
    return "".join(
        c for c in words if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    ).strip()


def clean_name(typed: str) -> str:
    """A name fit for a card, or a refusal."""
    name = one_line(typed)
    if not name:
        raise RuleError("A name needs at least one visible character.")
    if len(name) > MAX_NAME:
        raise RuleError(f"A name can be {MAX_NAME} characters long at most. Shorten it.")
    return name


def unused_name(scene: Scene, typed: str) -> str:
    """The name, numbered if someone has it already."""
    name = clean_name(typed)
    taken = {character.name.casefold() for character in scene.cast.values()}
    if name.casefold() not in taken:
        return name
    stem, _, last = name.rpartition(" ")
    if last.isdecimal() and stem.casefold() in taken:  # After "Watch 2" comes "Watch 3".
        name = stem
    numbered = (f"{name[: MAX_NAME - 4]} {number}" for number in counting(2))
    return next(candidate for candidate in numbered if candidate.casefold() not in taken)


def enter(
    play: Play, sheet: Sheet, *, player: int | None = None, count: int = 1, side: str | None = None
) -> Character:
    """Add a fresh character. One that flies faster than it walks starts in the air."""
    flight = Flight.HIGH if sheet.prefers_the_air else Flight.GROUND
    return admit(play, Character(0, sheet.name, sheet, player=player, count=count, flight=flight), side)


def admit(play: Play, character: Character, side: str | None = None) -> Character:
    """Add a character as it is, under a new id."""
    scene = play.scene
    if sum(other.count for other in scene.cast.values()) + character.count > MAX_CHARACTERS:
        raise RuleError(f"A scene holds {MAX_CHARACTERS} characters at most. Remove some first.")
    if character.player is not None and (own := scene.played_by(character.player)):
        raise RuleError(f"That player is in this scene already, as {own.name}.")
    added = _enrol(scene, character)
    play.emit(Joined(added.name, side, who=added.id))
    return added


def divide(play: Play, squad: Character, count: int) -> Character:
    """Make `count` of a squad a character of their own. Asking for all of it returns the squad."""
    if count >= squad.count:
        return squad
    squad.count -= count
    part = _enrol(play.scene, structs.replace(squad, count=count, grappling=None, holding=False))
    play.emit(Divided(part.name, squad.id, who=part.id))
    return part


def some_of(scene: Scene, typed: str) -> tuple[Character, int]:
    """The character meant, and how many of it: all, unless a number comes first, as in "2 drow"."""
    some = None if scene.called(typed.strip()) else _SOME.fullmatch(typed.strip())
    if not some:
        character = scene.find(typed)
        return character, character.count
    squad, count = scene.find(some[2]), int(some[1])
    if count > squad.count:
        raise RuleError(f"{squad.name} is {squad.count} strong. Give that number or a smaller one.")
    return squad, count


def single_out(play: Play, names: str) -> list[Character]:
    """The characters in a list typed with commas, with any part of a squad divided from the rest."""
    scene = play.scene
    meant = [some_of(scene, name) for name in scene.names_in(names)]
    return list({part.id: part for part in (divide(play, *some) for some in meant)}.values())


def _enrol(scene: Scene, character: Character) -> Character:
    scene.last_id += 1
    added = structs.replace(character, id=scene.last_id, name=unused_name(scene, character.name))
    scene.cast[added.id] = added
    return added


def dismiss(play: Play, character: Character) -> None:
    """Take a character out of the scene."""
    scene = play.scene
    release(scene, character)
    del scene.cast[character.id]
    scene.former = {**scene.former, character.id: character.name}
    scene.order = tuple(who for who in scene.order if who != character.id)
    scene.layers = scene.active  # a finished layer hears no events, so it could not forget them
    play.emit(Left(character.name, character.id))
