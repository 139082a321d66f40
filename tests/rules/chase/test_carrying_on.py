import pytest

from rules.chase.actions import LineUp, StartScoreChase
from rules.chase.pursuit import Pursuit, Side
from rules.chase.rulings import Reposition
from rules.combat.fight import StartFight
from rules.errors import RuleError
from rules.route.actions import StartSpeedChase
from rules.route.chase import SpeedChase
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
    runners = game.scene.require(Pursuit).runners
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
