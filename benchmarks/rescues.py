"""How a default fire goes for a third-level party: `python -m benchmarks.rescues [RUNS]`."""

import sys
from collections.abc import Iterator
from statistics import median

from rules import Choose, Scene, apply
from rules.core.character import Character, Health
from rules.core.gm_actions import NextRound
from rules.core.offers import default_offer, offers
from rules.core.player_actions import Join
from rules.core.ready_made import ready_made
from rules.hazards.fire import Fire
from rules.hazards.fire.actions import StartFire
from rules.hazards.fire.state import alight
from rules.hazards.fire.tables import ROUND_FEET

GM = 1
PARTY = ("fighter", "rogue", "cleric", "wizard")
STYLES = ("sensible", "never rush", "always rush")
_SPARE_HP = 4


def _wishes(scene: Scene, character: Character, style: str) -> Iterator[str]:
    """Friends first, then one's own skin, then the rescue. Sensible play rushes only when time is short."""
    fire = scene.require(Fire)
    if character.name == "Cleric":
        yield from (f"heal.{c.id}" for c in scene.cast.values() if c.player and (c.hp or 0) <= _SPARE_HP)
    if any(c.player and c.helpless for c in fire.inside(scene)):
        yield from ("put-out", *(f"drag.{c.id}" for c in fire.inside(scene) if c.player))
    yield from (f"first-aid.{who}" for who in scene.cast)
    depth, victims = fire.depth(character) / ROUND_FEET, fire.victims(scene)
    if not victims or alight(character) or (character.hp or 0) <= _SPARE_HP + 3 * depth:
        return
    victim = victims[0]
    goal, moved = fire.depth(victim) / ROUND_FEET, fire.people[victim.id].dragged == scene.round
    short = max(0, goal - depth) + 2 * goal > fire.last_round - scene.round + 1
    reached = any(fire.depth(c) >= fire.depth(victim) for c in fire.exposed(scene))
    if moved or (reached and goal > depth):
        yield from ["hold-flames"] * short
        return
    if style == "always rush" or (style == "sensible" and short):
        yield from ("rush-out", "rush-in")
    yield from (f"drag.{victim.id}", *["deeper"] * (goal > depth))


def _act(scene: Scene, character: Character, user: int, style: str) -> Scene:
    keys, usual = {offer.key for offer in offers(scene, character)}, default_offer(scene, character)
    key = next((key for key in _wishes(scene, character, style) if key in keys), usual.key if usual else None)
    return apply(scene, Choose(key), user).scene if key else scene


def play(seed: int, style: str) -> Scene:
    """One fire, to its end."""
    scene = apply(Scene(str(seed).encode(), (GM,)), StartFire(), GM).scene
    for user, kind in enumerate(PARTY, GM + 1):
        scene = apply(scene, Join(ready_made(kind)), user).scene
    while not scene.over:
        began = scene.round
        for who in list(scene.cast):
            character = scene.cast[who]
            if character.player and not (character.acted or scene.over) and scene.round == began:
                scene = _act(scene, character, character.player, style)
        if scene.round == began and not scene.over:
            scene = apply(scene, NextRound(), GM).scene
    return scene


def main(runs: int) -> None:
    """Print a line for each style of play."""
    for style in STYLES:
        scenes = [play(seed, style) for seed in range(runs)]
        dead = [[c for c in scene.cast.values() if c.health is Health.DEAD] for scene in scenes]
        saved = sum(all(c.player for c in lost) for lost in dead) / runs
        deadly = sum(any(c.player for c in lost) for lost in dead) / runs
        each = sum(c.player is not None for lost in dead for c in lost) / runs / len(PARTY)
        rounds = median(scene.round for scene in scenes)
        sys.stdout.write(
            f"{style}: saved {saved:.0%}, a death in {deadly:.1%} ({each:.1%} each), {rounds:g} rounds\n"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
