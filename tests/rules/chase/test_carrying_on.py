import pytest

from rules.chase.actions import LineUp
from rules.chase.route.actions import StartSpeedChase
from rules.chase.route.layer import SpeedChase
from rules.chase.rulings import Reposition
from rules.chase.score.actions import StartScoreChase
from rules.chase.state import ChaseState
from rules.combat.layer import StartFight
from rules.core.errors import RuleError
from rules.core.sides import Side
from tests.kit import Game, sheet

ONWARD = StartSpeedChase(LineUp(carries_on=True))


@pytest.fixture
def game():
    game = Game(StartScoreChase(LineUp(Side.FLEEING, pursuers=sheet("Watch"))))
    game.join("Ann")
    game.join("Bob", side=Side.PURSUING)
    game.do(Reposition("Bob", gap=40))
    return game


def standing(game):
    runners = game.scene.require(ChaseState).runners
    return {game[who].name: (runner.side, runner.gap) for who, runner in runners.items()}


def test_a_chase_carried_on_to_new_ground_keeps_its_sides_and_gaps(game):
    game.do(ONWARD)
    game.next_round()  # On open ground, equal speeds change nothing.
    assert game.scene.layer(SpeedChase)
    assert standing(game) == {
        "Ann": (Side.FLEEING, 0),
        "Bob": (Side.PURSUING, 40),
        "Watch": (Side.PURSUING, 90),
    }


def test_a_chase_stays_where_it_is_during_a_fight(game):
    game.do(Reposition("Watch", gap=0))
    game.do(StartFight())
    with pytest.raises(RuleError, match="fight"):
        game.do(ONWARD)
