"""Fights to start from. With no chase, Ann stands at 0 and Vex at 5 ft, on a roof from −20 to 20 if any."""

from rules.combat.layer import StartFight
from rules.combat.roofs import RoofPlan
from rules.combat.state import FightState
from rules.core.reach import distance
from rules.core.sheet import Sheet
from tests.kit import Game


def apart(game, one="Ann", other="Vex"):
    return distance(game[one], game[other])


def brawl(**foe):
    """Ann and then Vex, within reach, with no chase."""
    game = Game()
    game.join("Ann")
    game.dice.next("initiative", 20, 1)
    game.do(StartFight(Sheet("Vex", **foe)))
    return game


def duel(*, sloped=False, bonuses=None):
    """Ann and then Vex, three storeys up, with a 10-ft alley."""
    game = Game(gm_closes=True)
    game.join("Ann", bonuses)
    game.dice.next("initiative", 20, 1)
    game.dice.always("footing", 10)
    game.do(StartFight(Sheet("Vex"), roofs=RoofPlan(storeys=3, sloped=sloped, alley=10)))
    return game


def fighter(game, name):
    return game.scene.require(FightState).fighters[game[name].id]
