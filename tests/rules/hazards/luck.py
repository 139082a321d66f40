"""Games in which nothing happens unless a test scripts it, and counts of what fair dice do."""

from math import sqrt

from msgspec import structs

from rules.core.events import Hurt
from rules.engine import apply
from tests.kit import GM, Game


def lucky(*actions, **settings):
    """Every d20 shows 20, every d100 shows 100, and any other die 1."""
    game = Game(**settings)
    game.dice.otherwise = lambda throw: throw.sides if throw.sides in (20, 100) else 1
    for action in actions:
        game.do(action)
    return game


def wounds(game):
    """The last action's damage."""
    return [(hurt.cause, hurt.amount) for hurt in game.happened(Hurt)]


def assert_frequency(percent, game, action, happened, by=GM, trials=1500):
    """Take one action on one scene under many seeds. The count must be within 3.5 standard deviations."""
    scenes = (structs.replace(game.scene, seed=b"%d" % trial) for trial in range(trials))
    count = sum(any(map(happened, apply(scene, action, by, game.dice).events)) for scene in scenes)
    chance = percent / 100
    assert abs(count - trials * chance) <= 3.5 * sqrt(trials * chance * (1 - chance))
