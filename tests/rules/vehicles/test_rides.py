import pytest

from rules.chase.actions import LineUp
from rules.chase.route.actions import StartSpeedChase
from rules.chase.route.state import SpeedChaseState
from rules.chase.route.stretches import Ground, Obstacle
from rules.chase.rulings import ConfirmSpell, EndChase, Reposition
from rules.chase.score.actions import StartScoreChase
from rules.chase.state import ChaseState
from rules.combat.layer import StartFight
from rules.core.errors import RuleError
from rules.core.events import Modifier
from rules.core.gm_actions import Condition, Configure, Edit, NextRound, Remove
from rules.core.movement import speed
from rules.core.sheet import Sheet, Stat
from rules.core.sides import Side
from rules.vehicles.actions import Crew, LoadCart, Saddle, StartCart
from rules.vehicles.events import Ahead, RanAway, RunawayMet, Veer
from rules.vehicles.rulings import EndRides, RoadAhead, Topple
from rules.vehicles.state import RidesState
from tests.kit import Game
from tests.rules.vehicles.setups import HORSE, LADEN, alongside, cart, damage, driving, runner, steady


@pytest.fixture
def ride():
    return driving()


@pytest.fixture
def pursuit():
    return alongside()


def test_a_rider_moves_at_the_mounts_speed(pursuit):
    assert pursuit.rolls("chase")[0].modifiers[0].amount == 60 // 5
    assert runner(pursuit, "Ann").gap == 60 - 60


def test_the_fourth_push_of_a_mount_is_at_minus_three():
    game = Game(StartScoreChase(LineUp(lead=1000)), Saddle(HORSE), gm_closes=True)
    game.join("Ann", {Stat.RIDE: 5})
    totals = []
    for die in (10, 1, 10, 10):
        game.choose("Ann", "push", roll=die)
        totals.append(game.rolls("push")[0].total - die - 5)
        game.next_round()
    assert totals == [0, -1, -2, -3]


def test_only_the_driver_can_push_the_team():
    game = Game(StartScoreChase(LineUp(Side.FLEEING)), LADEN)
    game.join("Ann")
    game.join("Bob")
    assert "push" in game.keys("Ann")
    assert "push" not in game.keys("Bob")


@pytest.mark.parametrize("fall", [Edit("Ann", condition=Condition.PRONE), Topple("Ann")])
@pytest.mark.parametrize(("die", "harm"), [(14, [("1d6", False)]), (15, [])])
def test_a_rider_who_goes_down_falls_from_the_saddle_for_1d6_or_makes_ride_15(pursuit, fall, die, harm):
    pursuit.dice.next("soft fall", die)
    pursuit.do(fall)
    assert damage(pursuit) == harm
    assert speed(pursuit.scene, pursuit["Ann"]) == 30


def test_only_the_driver_is_awaited_while_all_goes_well(ride):
    assert ride.awaited() == [("Ann", "act")]
    ride.choose("Ann", "drive")
    assert ride.scene.round == 3


def test_an_undriven_cart_holds_its_speed(ride):
    ride.choose("Ann", "wait")
    assert ride.happened(RanAway)
    assert (cart(ride).moving, speed(ride.scene, ride["Bob"])) == (True, 40)


@pytest.mark.parametrize(
    ("ahead", "face", "veer", "moving"),
    [
        (Ahead.CROSSROADS, 1, Veer.LEFT, True),
        (Ahead.CROSSROADS, 3, Veer.RIGHT, True),
        (Ahead.OBSTACLE, 1, Veer.STOPS, False),
        (Ahead.OBSTACLE, 2, Veer.SWERVES, True),
    ],
)
def test_a_runaway_turns_at_random_and_stops_or_swerves(ride, ahead, face, veer, moving):
    ride.do(Edit("Ann", condition=Condition.STOPPED))
    ride.dice.next(ahead, face)
    ride.do(RoadAhead(ahead))
    assert (ride.happened(RunawayMet)[0].veer, cart(ride).moving) == (veer, moving)


def test_a_die_says_what_a_runaway_comes_to():
    game = Game(StartCart(HORSE, runaway=True))
    game.dice.next("road", 6, 1, 3)
    met = [[event.ahead for event in game.next_round() if isinstance(event, RunawayMet)] for _ in range(3)]
    assert met == [[], [Ahead.CROSSROADS], [Ahead.OBSTACLE]]


def test_a_driven_cart_does_not_turn_at_random(ride):
    with pytest.raises(RuleError, match="not running away"):
        ride.do(RoadAhead(Ahead.CROSSROADS))


def test_a_passenger_takes_the_reins_only_from_a_driver_who_cannot_drive(ride):
    with pytest.raises(RuleError, match="Ann has the reins"):
        ride.choose("Bob", "take-reins")
    ride.do(Remove("Ann"))
    ride.choose("Bob", "take-reins")
    assert (cart(ride).driver, cart(ride).runaway) == (ride["Bob"].id, False)


def test_a_failed_balance_check_is_minus_two_on_skills_for_that_round(ride):
    ride.dice.next("jolt", 10, 9)
    ride.next_round()
    assert ride.scene.require(RidesState).jolts == {ride["Ann"].id: False, ride["Bob"].id: True}
    ride.choose("Bob", "jump-off", roll=16)
    assert ride.rolls("jump off")[0].total == 16 - 2


def test_a_halted_cart_does_not_jolt(ride):
    ride.choose("Ann", "rein-in")
    assert (ride.scene.round, ride.rolls("jolt")) == (3, [])


def test_a_fall_from_a_cart_at_speed_40_is_4d6(ride):
    ride.do(Topple("Bob"))
    assert damage(ride) == [("4d6", False)]
    assert ride["Bob"].prone


@pytest.mark.parametrize(("die", "lethal", "prone"), [(15, "2d6", False), (14, "3d6", True)])
def test_jumping_off_is_softened_like_any_deliberate_jump(ride, die, lethal, prone):
    ride.choose("Bob", "jump-off", roll=die)
    assert (damage(ride), ride["Bob"].prone) == ([(lethal, False), ("1d6", True)], prone)


def test_an_overloaded_cart_cannot_be_driven(ride):
    ride.do(LoadCart(cargo=4101))
    with pytest.raises(RuleError, match="too heavy"):
        ride.choose("Ann", "drive")


def test_nobody_on_a_moving_cart_can_be_tackled_from_beside_it(pursuit):
    assert pursuit.awaited() == [("Ann", "leap aboard or hold off")]
    with pytest.raises(RuleError, match="Leap aboard first"):
        pursuit.choose("Ann", "tackle")


@pytest.mark.parametrize(("balance", "prone"), [(15, False), (14, True)])
def test_leaping_aboard_is_a_jump_and_then_balance_15(pursuit, balance, prone):
    pursuit.choose("Ann", "board", roll=10, chase_roll=balance)
    assert pursuit["Ann"].position.cart == cart(pursuit).number
    assert pursuit["Ann"].prone is prone


def test_a_missed_leap_unhorses_and_reopens_the_gap(pursuit):
    pursuit.choose("Ann", "board", roll=9)
    assert (pursuit["Ann"].prone, runner(pursuit, "Ann").gap) == (True, 40)
    assert (pursuit["Ann"].position.mount, pursuit["Ann"].position.cart) == (None, None)


def test_leaping_on_the_team_is_balance_20_or_a_fall(pursuit):
    pursuit.choose("Ann", "board-team", roll=10, chase_roll=19)
    assert damage(pursuit) == [("4d6", False)]
    pursuit.next_round()
    assert runner(pursuit, "Ann").gap == 2 * 40


def test_one_who_stays_on_the_team_can_stop_it_and_make_the_catch(pursuit):
    pursuit.choose("Ann", "board-team", roll=10, chase_roll=20)
    pursuit.next_round()
    pursuit.choose("Ann", "rein-in")
    assert not cart(pursuit).moving
    assert "tackle" in pursuit.keys("Ann")


def test_a_pursuer_aboard_makes_no_chase_check_and_a_missed_tackle_costs_no_ground(pursuit):
    pursuit.choose("Ann", "board", roll=10, chase_roll=20)
    pursuit.next_round()
    pursuit.choose("Ann", "tackle", roll=1)
    pursuit.choose("Ann", "run")
    assert (pursuit.rolls("chase"), runner(pursuit, "Ann").gap, pursuit.scene.round) == ([], 0, 3)


def test_a_catch_aboard_ends_the_scene_unless_the_cart_runs_away_with_a_player(pursuit):
    pursuit.choose("Ann", "board", roll=10, chase_roll=20)
    pursuit.next_round()
    pursuit.dice.always("grapple", 1)
    pursuit.choose("Ann", "tackle", roll=20, chase_roll=20)
    assert (pursuit.scene.layer(ChaseState), pursuit.scene.over) == (None, False)
    pursuit.do(EndRides())
    assert pursuit.scene.over


def test_mounts_do_not_keep_a_finished_chase_open():
    game = Game(StartScoreChase(), Saddle(HORSE), last_round=1)
    game.join("Ann")
    game.next_round()
    assert game.scene.over


def test_a_runaway_quarry_is_not_stopped(pursuit):
    pursuit.choose("Ann", "hold-off")
    pursuit.next_round()
    pursuit.do(ConfirmSpell("hold", targets="Vex", save_dc=0))
    pursuit.choose("Ann", "run", roll=1)
    assert runner(pursuit, "Ann").gap == 40


def test_a_drivers_run_is_their_driving_and_carries_the_passengers():
    game = steady()
    game.do(LADEN)
    game.join("Ann")
    game.join("Bob")
    game.do(StartScoreChase())
    game.choose("Ann", "run", roll=20)
    assert [runner(game, name).gap for name in ("Ann", "Bob")] == [90 - 40] * 2
    game.next_round()
    assert (game.happened(RanAway), game.rolls("chase")) == ([], [])


def test_a_pursuer_can_jump_after_a_quarry_who_has_left_the_cart(pursuit):
    pursuit.add("Mole")
    pursuit.choose("Ann", "board", roll=10, chase_roll=20)
    pursuit.next_round()
    pursuit.choose("Mole", "jump-off", roll=20)
    pursuit.choose("Ann", "jump-off", roll=20)
    assert (runner(pursuit, "Ann").band, runner(pursuit, "Ann").gap) == (runner(pursuit, "Mole").band, 0)


def test_a_bull_rush_puts_a_fighter_off_the_cart_which_leaves_them_behind(pursuit):
    pursuit.choose("Ann", "board", roll=10, chase_roll=20)
    pursuit.dice.next("initiative", 20, 1)
    pursuit.do(StartFight())
    pursuit.dice.always("bull rush", 1)
    pursuit.choose("Vex", "rush", roll=20)
    assert damage(pursuit) == [("4d6", False)]
    pursuit.next_round()
    assert runner(pursuit, "Ann").gap >= 2 * 40


def test_a_rider_keeps_up_with_the_cart_that_they_fight_beside(pursuit):
    pursuit.dice.next("initiative", 1, 20)
    pursuit.do(StartFight())
    pursuit.choose("Ann", "attack")
    pursuit.next_round()
    assert runner(pursuit, "Ann").gap == 0


def test_a_jolt_is_minus_two_on_attacks():
    game = Game(StartCart(HORSE, crew=Crew(Sheet("Vex"))))
    game.dice.always("jolt", 1)
    game.next_round()
    game.join("Ann")
    game.do(StartFight())
    game.do(Edit("Vex", initiative=30))
    assert Modifier("jolted", -2) in game.choose("Vex", "attack")[0].modifiers


def on_a_route(pit_at=None):
    """Vex's laden wagon is 90 ft ahead of Ann's horse, on open ground."""
    game = steady(gm_closes=True)
    game.do(StartSpeedChase(LineUp(quarry=Sheet("Vex"))))
    if pit_at:
        game.scene.require(SpeedChaseState).route.add(Obstacle(Ground.GAP, "pit", 5, start=pit_at))
    game.do(LADEN)
    game.join("Ann")
    game.do(Saddle(HORSE))
    return game


def test_on_a_route_a_rider_gains_the_difference_and_then_rides_along():
    game = on_a_route()
    game.dice.always("touch", 1)
    game.choose("Ann", "run")
    assert runner(game, "Ann").gap == 90 - (60 - 40)
    game.do(Reposition("Ann", gap=0))
    game.choose("Ann", "board", roll=20, chase_roll=20)
    for action in (
        NextRound(),
        NextRound(),
        StartFight(),
        Edit("Ann", condition=Condition.STOPPED),
        NextRound(),
    ):
        game.do(action)
    assert game["Ann"].position.along == game["Vex"].position.along == 90 + 3 * 80


@pytest.mark.parametrize(("face", "moving"), [(1, False), (2, True)], ids=["stops", "swerves"])
def test_a_runaway_stops_or_swerves_at_an_obstacle_of_the_route(face, moving):
    game = on_a_route(pit_at=100)
    game.do(Edit("Vex", condition=Condition.STOPPED))
    game.dice.next(Ahead.OBSTACLE, face)
    game.next_round()
    assert (cart(game).moving, game.rolls("jump")) == (moving, [])
    assert (game["Vex"].position.along > 100) is moving


def test_an_npc_leaps_by_default_and_an_absent_player_does_not(pursuit):
    pursuit.add("Watchman", side=Side.PURSUING)
    pursuit.do(Reposition("Watchman", gap=0))
    pursuit.next_round()
    assert [roll.who for roll in pursuit.rolls("leap")] == [pursuit["Watchman"].id]


@pytest.mark.parametrize(("face", "met"), [(1, [Ahead.CROSSROADS]), (3, [])])
def test_on_a_route_the_die_brings_a_runaway_crossroads_but_no_obstacles(face, met):
    game = on_a_route()
    game.do(Configure({"runaway_road": True}))
    game.do(Edit("Vex", condition=Condition.STOPPED))
    game.dice.always("road", face)
    game.next_round()
    assert [event.ahead for event in game.happened(RunawayMet)] == met


def test_all_on_a_standing_cart_with_no_driver_are_awaited_and_nobody_beside_it(ride):
    ride.choose("Ann", "rein-in")
    ride.choose("Ann", "jump-off")
    assert ride.awaited() == [("Bob", "act")]


def test_a_wall_that_stops_a_driver_stops_their_passengers(ride):
    ride.do(StartScoreChase(LineUp(lead=60)))
    ride.do(ConfirmSpell("wall", targets="The thief"))
    ride.choose("Ann", "run")
    assert not ride["Bob"].mobile


def test_the_end_of_a_chase_ends_the_scene_though_a_cart_runs_away_with_only_npcs(pursuit):
    pursuit.next_round()
    pursuit.do(Edit("Vex", condition=Condition.STOPPED))
    pursuit.do(EndChase())
    assert pursuit.scene.over


def test_a_fighter_on_a_standing_cart_moves_on_their_own_feet(ride):
    ride.choose("Ann", "rein-in")
    assert speed(ride.scene, ride["Bob"]) == 40
    ride.do(StartFight())
    assert speed(ride.scene, ride["Bob"]) == 30


def test_in_a_chase_only_the_driver_can_rein_in(ride):
    ride.do(StartScoreChase())
    assert ["rein-in" in ride.keys(name) for name in ("Ann", "Bob")] == [True, False]
