"""V2, V5, V6: a cart or a mount is part of where someone is."""

import pytest

from rules.chase.actions import LineUp
from rules.chase.route.stretches import Ground
from rules.chase.rulings import Reposition
from rules.chase.score.actions import StartScoreChase
from rules.combat.layer import StartFight
from rules.core.errors import RuleError
from rules.core.gm_actions import Arrive
from rules.core.movement import speed
from rules.core.position import Beast, Flight
from rules.core.sheet import Sheet, Size, Stat
from rules.hazards.sewer.actions import StartSewer
from rules.hazards.sewer.tables import Depth
from rules.vehicles.actions import Crew, Saddle, StartCart
from tests.kit import Game
from tests.rules.chase.route.ground import Run, obstacle
from tests.rules.vehicles.setups import HORSE, cart, damage, driving, steady

GRIFFON = Beast("griffon", 30, fly=80)


def test_nobody_on_a_runaway_wagon_tackles_a_quarry_in_the_street():
    game = steady(gm_closes=True)
    game.do(StartScoreChase(LineUp(quarry=Sheet("Vex"))))
    game.join("Ann")
    game.do(StartCart(HORSE, crew=Crew(passengers="Ann"), runaway=True))
    game.do(Reposition("Ann", gap=0))
    with pytest.raises(RuleError, match="Get off it first"):
        game.choose("Ann", "tackle")


def test_a_driver_fights_and_keeps_the_cart_in_hand():
    game = driving()
    game.dice.next("initiative", 20, 10, 1)
    game.do(StartFight(Sheet("Vex")))
    game.choose("Ann", "attack")
    game.next_round()
    assert (cart(game).moving, cart(game).runaway) == (True, False)


def test_a_fall_from_a_slowed_cart_is_of_its_speed_now():
    game = driving()
    game.do(StartSewer(Depth.FLOODED, slime=False, stench=False))
    game.dice.always("landing", 1)
    game.choose("Bob", "jump-off", roll=1)
    assert damage(game) == [("1d6", False), ("1d6", True)]  # half of 40 ft


def mounted(beast, *stretches, **ann):
    run = Run(*stretches, ann=ann)
    run.do(Saddle(beast, "Ann"))
    return run


def test_a_rider_jumps_with_the_mount_and_never_hangs_from_the_lip():
    run = mounted(HORSE, obstacle(Ground.GAP, 20, start=20), bonuses={Stat.JUMP: 30, Stat.RIDE: 0})
    run.ann("jump", 1, catch_hold=20)
    [jump] = run.rolls("jump")
    assert (jump.stat, jump.success, run.position().hanging) == (Stat.RIDE, False, None)


def test_a_griffon_flies_over_a_chasm():
    run = mounted(GRIFFON, obstacle(Ground.CHASM, 20, start=20))
    assert (speed(run.scene, run["Ann"]), run.position().flight is Flight.GROUND) == (80, False)
    assert (run.ann("run").gained() > 40, run.rolls("jump")) == (True, [])


def test_a_large_flyer_does_not_pass_a_squeeze_under_a_roof():
    def gained(size):
        run = Run(obstacle(Ground.SQUEEZE, start=20, room=3), ann={"size": size, "fly": 60})
        run.do(StartSewer(Depth.DRY, slime=False, stench=False))
        return run.ann("run").gained()

    assert gained(Size.LARGE) < gained(Size.MEDIUM) < gained(Size.TINY)


def test_a_horse_goes_with_its_rider_to_another_scene():
    here = mounted(HORSE)
    there = Game(StartScoreChase(), Arrive(here["Ann"], from_round=1))
    assert speed(there.scene, there["Ann"]) == HORSE.speed
