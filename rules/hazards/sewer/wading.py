"""What a character can do in a sewer."""

from collections.abc import Iterator
from functools import partial

from rules.character import Character, Health
from rules.checks import check, roll
from rules.choices import Entry, Offer
from rules.events import SettingOff
from rules.harm import floor
from rules.hazards.hazard import Aid
from rules.hazards.sewer.events import HauledUp, StruckAtMurk, Waded
from rules.hazards.sewer.tables import (
    ANY_DOUBLE_MOVE,
    DOUBLE_MOVE,
    MISS_PERCENT,
    MURK,
    RUN,
    SEARCH,
    SLIME,
    SLIPS_ON,
    Depth,
)
from rules.hazards.sewer.tunnel import Tunnel
from rules.movement import goings, speed, stand_up
from rules.play import Play
from rules.scene import Scene


def slippery(scene: Scene, tunnel: Tunnel, character: Character, *, flat_out: bool) -> bool:
    """Whether going at this pace calls for the round's one check on slime. One who rides makes none."""
    fast_enough = flat_out or SLIPS_ON.of(scene) == ANY_DOUBLE_MOVE
    untested = tunnel.people[character.id].tested != scene.round
    due = tunnel.slime and fast_enough and untested and tunnel.treads(character)
    return due and all(going.carried is None for going in goings(scene, character))


def risk_slip(
    play: Play, tunnel: Tunnel, character: Character, entry: Entry | None, *, flat_out: bool
) -> None:
    """Make the check on slime, if it is due."""
    if slippery(play.scene, tunnel, character, flat_out=flat_out):
        tunnel.people[character.id].tested = play.scene.round
        if not check(play, character, SLIME, entry):
            floor(play, character)


def moving_offers(scene: Scene, tunnel: Tunnel, character: Character) -> Iterator[Offer]:
    """Going on down the tunnel, for someone whom no chase is taking there."""
    for key, label, pace in (("wade", "Press on", DOUBLE_MOVE), ("dash", "Run for it", RUN)):
        risky = slippery(scene, tunnel, character, flat_out=pace == RUN)
        note = f"{pace * speed(scene, character)} ft." + " Fail, and fall prone." * risky
        yield Offer(key, label, partial(_go, tunnel, pace), test=SLIME if risky else None, note=note)


def _go(tunnel: Tunnel, pace: int, play: Play, character: Character, entry: Entry) -> None:
    risk_slip(play, tunnel, character, entry, flat_out=pace == RUN)
    if character.mobile:
        play.emit(SettingOff(pace == RUN, who=character.id))
        feet = pace * speed(play.scene, character)
        tunnel.people[character.id].feet += feet
        play.emit(Waded(feet, who=character.id))


def leaving(tunnel: Tunnel) -> Offer:
    """Climbing out."""
    note = "Takes the round. Fresh air ends any queasiness."
    return Offer("leave-sewer", "Climb out", partial(_leave, tunnel), note=note)


def _leave(tunnel: Tunnel, play: Play, character: Character, entry: Entry) -> None:
    tunnel.cross(play, character, inside=False)


def murk_offers(tunnel: Tunnel) -> Iterator[Offer]:
    """Looking for something under the water, and attacking it."""
    if tunnel.depth is not Depth.DRY:
        yield Offer("search-murk", "Search the water", _search, note=f"Search, at −{-MURK.amount}.")
        note = f"Roll the {MISS_PERCENT}% miss chance of an attack on something under water."
        yield Offer("strike-murk", "Miss chance", _strike, free=True, note=note)


def _search(play: Play, character: Character, entry: Entry) -> None:
    roll(play, character, SEARCH, entry)


def _strike(play: Play, character: Character, entry: Entry) -> None:
    play.emit(StruckAtMurk(play.percent(MISS_PERCENT, "miss chance", character), who=character.id))


def hauling(tunnel: Tunnel) -> Aid:
    """Getting someone's head above water."""
    return Aid("haul", "Haul {} up", "They stand or, if they cannot, are propped up.", partial(_haul, tunnel))


def sunken(scene: Scene, tunnel: Tunnel) -> list[Character]:
    """The living who are under water."""
    return [c for c in scene.cast.values() if tunnel.submerges(c) and c.health is not Health.DEAD]


def _haul(tunnel: Tunnel, target: Character, play: Play, rescuer: Character, entry: Entry) -> None:
    play.emit(HauledUp(target.id, who=rescuer.id))
    if target.helpless:
        tunnel.people[target.id].propped = True
    else:
        stand_up(play, target)
