"""Whose turn it is, and what a round's close does first."""

from rules.core.gm_actions import Edit
from rules.core.turns import whose_turn
from rules.hazards.fire.actions import PlaceInFire
from tests.rules.combat.setups import brawl
from tests.rules.hazards.fires import in_a_fire


def test_one_whom_smoke_drops_bleeds_from_the_next_round():
    game = in_a_fire(hp=1)
    game.do(PlaceInFire("Ann", 9))
    game.dice.always("smoke", 1)
    game.dice.always("smoke damage", 2)
    game.next_round()
    assert game["Ann"].hp == -1
    game.do(PlaceInFire("Ann", 0))
    game.next_round()
    assert game["Ann"].hp == -2


def test_a_turn_that_has_begun_is_finished_whatever_the_initiative_becomes():
    game = brawl()
    game.choose("Ann", "away", feet=10)
    game.do(Edit("Vex", initiative=50))
    assert whose_turn(game.scene) is game["Ann"]
    game.choose("Ann", "attack")
    assert whose_turn(game.scene) is game["Vex"]
