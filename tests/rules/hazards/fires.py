"""Fires to start from."""

from rules.core.sheet import Stat
from rules.hazards.fire.actions import PlaceInFire, RiskFire, StartFire
from rules.hazards.fire.layer import FireView
from rules.hazards.fire.tables import ROUND_FEET
from rules.view import view
from tests.rules.hazards.luck import lucky


def in_a_fire(*, water=False, wooden=True, settings=None, **fields):
    game = lucky(StartFire(water=water, wooden=wooden), **settings or {})
    game.join("Ann", {Stat.REFLEX: 2, Stat.FORTITUDE: 5}, **fields)
    return game


def burning(**options):
    """Ann caught fire last round, for 1 damage, and is 9 rounds from the exit."""
    game = in_a_fire(**options)
    game.dice.next("avoid fire", 1)
    game.choose("Ann", "wait")
    game.do(PlaceInFire("Ann", 9))
    game.do(RiskFire("Ann"))
    game.next_round()
    return game


def rounds_out(game, name):
    return view(game.scene).layer(FireView).people[game[name].id].feet / ROUND_FEET
