"""What a crowd does to an attack on someone in it."""

import pytest

from rules.combat.layer import StartFight
from rules.core.sheet import Stat
from rules.hazards.crowd.actions import SetCrowd
from rules.hazards.crowd.tables import Density
from tests.kit import Game, sheet


def touch_by_ann(density, inside):
    game = Game()
    game.join("Ann")
    game.dice.next("initiative", 20, 1)
    game.do(StartFight(sheet("Vex", abilities={Stat.DEXTERITY: 16})))
    game.do(SetCrowd(density, names=inside))
    game.choose("Ann", "tackle", roll=10)
    return game.rolls("touch")[0]


@pytest.mark.parametrize(("inside", "total"), [("Vex", 10 - 4), ("Ann, Vex", 10 - 4), ("Ann", 10)])
def test_cover_belongs_to_the_target_who_is_in_the_crowd(inside, total):
    assert touch_by_ann(Density.MODERATE, inside).total == total


def test_a_target_who_is_hemmed_in_loses_its_dexterity_bonus():
    touch = touch_by_ann(Density.HEAVY, "Vex")
    assert touch.total - touch.dc == 10 - (10 + 7)
