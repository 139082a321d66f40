"""Carts and mounts to start from."""

from rules.chase.actions import LineUp
from rules.chase.score.actions import StartScoreChase
from rules.chase.state import ChaseState
from rules.core.events import Hurt
from rules.core.position import Beast
from rules.core.sheet import Sheet
from rules.vehicles.actions import Saddle, StartCart
from rules.vehicles.state import RidesState
from tests.kit import Game

HORSE = Beast("light horse", 60, 450)
LADEN = StartCart(HORSE, cargo=2000)  # 240 lb each, so speed 40


def cart(game):
    return game.scene.require(RidesState).carts[0]


def runner(game, name):
    return game.scene.require(ChaseState).runners[game[name].id]


def damage(game):
    return [(hurt.dice, hurt.nonlethal) for hurt in game.happened(Hurt)]


def steady(**settings):
    game = Game(runaway_road=False, **settings)
    game.dice.always("jolt", 20)
    return game


def driving():
    """Ann drives a laden wagon, with Bob aboard."""
    game = steady()
    game.do(LADEN)
    game.join("Ann")
    game.join("Bob")
    game.choose("Ann", "drive")
    game.next_round()
    return game


def alongside():
    """Ann has ridden up to Vex's laden wagon, and may leap."""
    game = steady()
    game.do(StartScoreChase(LineUp(lead=60, quarry=Sheet("Vex"))))
    game.do(LADEN)
    game.join("Ann")
    game.do(Saddle(HORSE))
    game.choose("Ann", "run", roll=20)
    return game


def aboard(game):
    return [who for who, c in game.scene.cast.items() if c.position.cart == cart(game).number]
