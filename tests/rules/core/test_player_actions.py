import pytest

from rules.core.character import Health
from rules.core.errors import RuleError
from rules.core.gm_actions import Condition, Edit
from rules.core.player_actions import ChangeHp, Choose
from tests.kit import Game, sheet
from tests.rules.chase.setups import chase, gap


@pytest.mark.parametrize("entry", [{"roll": 0}, {"roll": 21}, {"chase_roll": 21}])
def test_an_entered_roll_is_a_face_of_a_d20(entry):
    with pytest.raises(RuleError, match="from 1 to 20"):
        chase().choose("Ann", "daring", **entry)


@pytest.mark.parametrize(("strict", "initiative", "after"), [(False, 1, 60), (True, 20, 60), (True, 1, 90)])
def test_a_newcomers_press_joins_them_and_acts_unless_their_turn_is_still_to_come(strict, initiative, after):
    game = chase(strict_order=strict)
    game.do(Edit("Ann", initiative=10))
    game.do(Edit("Vex", initiative=0))
    game.dice.always("chase", 20)
    game.dice.next("initiative", initiative)
    game.do(Choose("run", joining=sheet("Bob")), by=999)
    assert gap(game, "Bob") == after


def test_current_hit_points_are_the_full_ones_where_none_are_known():
    game = Game()
    game.add("Rat")
    game.do(ChangeHp("Rat", current=1))
    assert (game["Rat"].hp, game["Rat"].sheet.hp) == (1, 1)


def test_setting_hit_points_brings_back_the_dead():
    game = Game()
    game.add("Ox", hp=10)
    game.do(Edit("Ox", condition=Condition.DEAD))
    game.do(ChangeHp("Ox", current=0))
    assert game["Ox"].health is Health.DISABLED
