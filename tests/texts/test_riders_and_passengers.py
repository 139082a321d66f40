"""Mounts and carts, where they meet splitting up, squads and other checks."""

import pytest

from rules.asking.asked import Asked
from rules.asking.layer import MakeCheck
from rules.chase.rulings import SplitUp
from rules.core.errors import RuleError
from rules.core.movement import speed
from rules.core.position import Beast
from rules.hazards.crowd.actions import PanicCrowd
from rules.vehicles.actions import Crew, Saddle, StartCart
from rules.vehicles.rulings import SeatOnCart
from tests.kit import Game
from tests.rules.chase.setups import fleeing, offer, runner

MULE = Beast("mule", 30)


def test_a_passenger_cannot_split_from_the_driver():
    game = fleeing("Bob", count=2)
    game.do(StartCart(MULE, crew=Crew(passengers="Ann, Bob")))
    with pytest.raises(RuleError, match="Bob rides with Ann"):
        game.do(SplitUp("Bob"))


def test_when_all_scatter_a_cart_goes_one_way_and_is_followed():
    game = fleeing("Bob", "Cy", count=2)
    game.do(StartCart(MULE, crew=Crew(passengers="Ann, Bob")))
    game.do(SplitUp())
    ann, bob, cy, *watch = (runner(game, name).band for name in ("Ann", "Bob", "Cy", "Watch", "Watch 2"))
    assert ann == bob != cy
    assert set(watch) == {ann, cy}


def test_pursuers_keep_after_a_quarry_who_gets_on_anothers_cart():
    game = fleeing("Bob", count=2)
    game.do(StartCart(MULE, crew=Crew(passengers="Ann")))
    game.do(SplitUp("Bob"))
    game.do(SeatOnCart("Bob"))
    game.next_round()
    assert len(game.rolls("chase")) == 2


def test_a_squads_mounts_stay_tired_when_it_divides():
    game = fleeing("Bob", count=2)
    game.do(Saddle(MULE, "Watch"))
    game.choose("Watch", "push")
    game.next_round()
    game.do(SplitUp("Bob"))
    assert [tired.amount for tired in offer(game, "Watch 2", "push").test.modifiers] == [-1]


def test_a_jolt_is_2_off_every_skill():
    game = Game()
    game.dice.always("jolt", 9)
    game.dice.always("Bluff", 10)
    game.join("Ann")
    game.do(StartCart(MULE))
    game.do(MakeCheck(Asked("bluff"), "Ann"))
    assert game.rolls("Bluff")[0].total == 10 - 2


def test_a_panic_slows_a_moving_cart_and_tramples_only_those_on_foot():
    game = fleeing()
    game.dice.always("keep feet", 1)
    game.do(StartCart(MULE))
    game.do(PanicCrowd())
    game.next_round()
    assert [game[name].prone for name in ("Ann", "Watch")] == [False, True]
    assert speed(game.scene, game["Ann"]) == 30 - 10
