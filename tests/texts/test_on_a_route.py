"""A route, where it meets mounts, spells and quarry who flee together."""

import pytest

from rules.chase.actions import LineUp
from rules.chase.route.actions import StartSpeedChase
from rules.chase.route.edits import PlaceDebris
from rules.chase.route.stretches import Ground
from rules.chase.rulings import ConfirmSpell
from rules.core.events import Fell
from rules.core.position import Beast
from rules.core.sheet import Size
from rules.vehicles.actions import Saddle
from tests.rules.chase.route.ground import Run, alley, obstacle


@pytest.mark.parametrize(("size", "lost"), [(Size.MEDIUM, 10), (Size.LARGE, 60)])
def test_a_rider_squeezes_or_goes_round_by_the_size_of_the_mount(size, lost):
    run = Run(obstacle(Ground.SQUEEZE, length=10, start=10, room=3))
    run.do(Saddle(Beast("mount", 60, size=size), "Ann"))
    assert run.ann("run").gained() == 60 + 30 - lost


def test_one_who_is_held_while_hanging_from_an_edge_falls():
    run = Run(alley(width=15, start=50)).ann("jump", roll=14, catch_hold=15)
    run.do(ConfirmSpell("hold", targets="Ann", save_dc=0))
    assert [fall.feet for fall in run.happened(Fell)] == [30]
    assert (run.below(), run["Ann"].position.height) == (True, 0)


def test_debris_does_not_slow_those_who_flee_with_its_tipper():
    run = Run()
    run.join("Cy", side="fleeing")
    run.do(PlaceDebris())
    run.choose("Vex", "run")
    run.choose("Vex", "debris", roll=10)
    began = run.gained("Cy")
    run.choose("Cy", "run")
    assert run.gained("Cy") == began + 2 * 30


def test_a_chase_that_leaves_the_roofs_is_at_street_level():
    run = Run(alley(start=50))
    run.do(StartSpeedChase(LineUp(carries_on=True), "marketplace"))
    assert run["Ann"].position.height == 0
