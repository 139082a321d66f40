"""S6, S8, S9: stopped is not caught, and it is not escaped either."""

import pytest

from rules.chase.actions import LineUp
from rules.chase.events import Fate
from rules.chase.rulings import ConfirmSpell, Reposition
from rules.chase.score.actions import StartScoreChase
from rules.chase.state import ChaseState
from rules.core.gm_actions import Condition, Edit
from rules.core.sheet import Sheet
from tests.kit import Game

WEB = ConfirmSpell("web", targets="Vex", save_dc=0)
KILL = Edit("Vex", condition=Condition.DEAD)


def chase(lead=90, **settings):
    game = Game(StartScoreChase(LineUp(lead=lead, quarry=Sheet("Vex"))), **settings)
    game.dice.always("break out", 1)
    game.join("Ann")
    return game


def runner(game, name):
    return game.scene.latest(ChaseState).runners[game[name].id]


@pytest.mark.parametrize("stop", [WEB, KILL, Edit("Vex", condition=Condition.UNCONSCIOUS)])
def test_a_quarry_who_cannot_move_is_caught_when_time_runs_out(stop):
    game = chase(lead=500, last_round=1)
    game.do(stop)
    game.next_round()
    assert runner(game, "Vex").fate is Fate.CAUGHT


def test_with_no_pursuer_left_such_a_quarry_is_left_behind():
    game = chase()
    game.do(WEB)
    game.do(Edit("Ann", condition=Condition.DEAD))
    game.next_round()
    assert runner(game, "Vex").fate is Fate.LEFT


def test_a_failed_tackle_on_a_webbed_quarry_opens_no_gap():
    game = chase(gm_closes=True)
    game.do(WEB)
    game.do(Reposition("Ann", gap=0))
    game.choose("Ann", "tackle", roll=1)
    assert runner(game, "Ann").gap == 0


def test_a_corpse_is_out_of_the_chase_and_loses_no_trail():
    game = chase()
    game.join("Bob")
    game.dice.always("chase", 20)
    game.do(Edit("Ann", condition=Condition.DEAD))
    fell_at = game["Ann"].position.along
    for _ in range(2):
        game.next_round()
    assert (runner(game, "Ann").fate, game["Ann"].position.along) == (Fate.LEFT, fell_at)


@pytest.mark.parametrize("rounds", [1, 2, 3])
@pytest.mark.parametrize("lead", [30, 60, 90])
def test_a_wall_costs_its_rounds_and_no_more(lead, rounds):
    game = chase(lead=lead, lost_at=0)
    game.do(ConfirmSpell("wall", targets="Vex", rounds=rounds))
    game.dice.always("chase", 20)
    lost = 0
    for _ in range(rounds + 2):
        game.next_round()
        lost += not game.rolls("chase")
    assert lost == rounds
