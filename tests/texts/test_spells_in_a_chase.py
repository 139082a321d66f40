"""Spells, where they meet flyers, carts, squads and the other side."""

import pytest

from rules.chase.rulings import ConfirmSpell
from rules.core.gm_actions import AddNpc
from rules.core.movement import speed
from rules.core.position import Beast, Flight
from rules.vehicles.actions import Crew, StartCart
from rules.vehicles.state import RidesState
from tests.kit import sheet
from tests.rules.chase.setups import chase, fleeing, gap, runner

MULE = Beast("mule", 30)


def test_a_pursuers_wall_stops_the_quarry_and_not_the_pursuers():
    game = chase()
    game.choose("Ann", "spell.wall", roll=14)  # 14 + 6 − 4 meets 16
    game.do(ConfirmSpell())
    assert (gap(game), runner(game, "Ann").barriers) == (60, ())
    game.next_round()
    game.choose("Ann", "run")
    assert (gap(game), game.rolls("chase")) == (60 - 2 * 30, [])


def test_one_whom_a_wall_has_stopped_still_resists_a_tackle():
    game = chase(lead=30)
    game.choose("Ann", "spell.wall", roll=14)
    game.do(ConfirmSpell())
    game.dice.next("grapple", 19)
    game.choose("Ann", "tackle", roll=8, chase_roll=2)
    assert [(roll.dc, roll.success) for roll in game.rolls("touch")] == [(10, True)]
    assert game["Vex"].grappling is None


def test_a_high_flyer_passes_over_a_wall():
    game = chase(lead=30)
    game.join("Imp", fly=30)
    game.do(ConfirmSpell("wall", targets="Vex"))
    game.choose("Imp", "run", roll=4)  # 4 + 12 meets 16
    assert (gap(game, "Imp"), game["Imp"].effects) == (0, ())


def test_a_latecomer_is_behind_the_wall_that_the_rearmost_is_behind():
    game = chase(lead=200)
    game.do(ConfirmSpell("wall", targets="Vex"))
    game.next_round()
    game.join("Bob")
    assert [barrier.feet for barrier in runner(game, "Bob").barriers] == [200 - 2 * 30]


def test_a_wall_halts_a_cart_with_all_aboard_until_they_are_through():
    game = chase(lead=30, lost_at=0)
    game.dice.always("jolt", 20)
    game.join("Bob")
    game.do(StartCart(MULE, crew=Crew(passengers="Ann, Bob")))
    game.do(ConfirmSpell("wall", targets="Vex", rounds=1))
    game.next_round()  # 30 ft to the wall, as Vex goes 60
    assert not game.scene.require(RidesState).carts[0].moving
    assert (gap(game), gap(game, "Bob")) == (60, 60)
    game.choose("Ann", "run", roll=10)
    assert (gap(game), gap(game, "Bob"), runner(game, "Bob").barriers) == (30, 30, ())


def test_a_quarry_who_casts_from_a_passengers_seat_takes_4_off_the_defense():
    game = fleeing("Bob")
    game.do(StartCart(MULE, crew=Crew(passengers="Ann, Bob")))
    game.choose("Bob", "spell.other")
    game.next_round()
    assert game.rolls("chase")[0].dc == 10 + 6 - 4


def test_hold_person_takes_one_of_a_squad():
    game = fleeing(count=4)
    game.choose("Ann", "spell.hold")
    game.do(ConfirmSpell(save_dc=0))
    assert sorted((c.count, c.helpless) for c in game.scene.cast.values() if c.player is None) == [
        (1, True),
        (3, False),
    ]


@pytest.mark.parametrize(("spell", "feet"), [("haste", 70), ("retreat", 40)])
def test_haste_speeds_flight_and_expeditious_retreat_does_not(spell, feet):
    game = chase()
    game.do(AddNpc(sheet("Imp", speed=20, fly=40)))
    game.do(ConfirmSpell(spell, targets="Imp"))
    assert speed(game.scene, game["Imp"]) == feet


def test_a_winged_quarry_comes_down_while_held_and_then_flies_on():
    game = chase()
    game.add("Imp", fly=40)
    game.do(ConfirmSpell("hold", targets="Imp", rounds=1, save_dc=0))
    assert game["Imp"].position.flight is Flight.GROUND
    game.next_round()
    assert game["Imp"].position.flight is Flight.HIGH
