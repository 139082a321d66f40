import pytest

from rules.chase.route.stretches import Ground
from rules.core.checks import jump_modifier
from rules.core.choices import Test
from rules.core.sheet import Stat
from tests.rules.chase.route.ground import Run, alley, obstacle
from tests.rules.throws import damage_dice


@pytest.mark.parametrize(
    ("speed", "change"),
    [(10, -12), (11, -6), (20, -6), (21, 0), (29, 0), (30, 0), (39, 0), (40, 4), (49, 4), (60, 12)],
)
def test_jump_is_minus_6_for_each_full_10_ft_under_30_and_plus_4_for_each_over(speed, change):
    assert jump_modifier(speed) == change


@pytest.mark.parametrize(
    ("fields", "bonus"),
    [({"abilities": {Stat.STRENGTH: 14}}, 2 - 6), ({"bonuses": {"jump": 2}}, 2), ({}, 0)],
    ids=["from Strength", "listed", "to be asked for"],
)
def test_a_listed_jump_bonus_allows_for_the_usual_speed_and_one_from_strength_does_not(fields, bonus):
    run = Run(obstacle(Ground.GAP), ann={"speed": 20, **fields})
    assert run.ann("jump", 20).rolls()[0].total == 20 + bonus


def test_the_dice_of_a_jump_down_are_d6s_and_the_menu_counts_them():
    run = Run(alley(near=4, far=1))
    assert run.offer("jump").about.startswith("You drop for 3d6")
    assert damage_dice(run.ann("jump", 10, landing=1)) == [("drop", "2d6"), ("drop", "1d6")]


@pytest.mark.parametrize(("far", "warned"), [(2, True), (3, False)])
def test_a_level_jump_warns_of_no_drop(far, warned):
    assert ("You drop" in Run(alley(far=far)).offer("jump").about) == warned


@pytest.mark.parametrize(
    ("kind", "label", "purpose"), [(Ground.HURDLE, "Vault", "hurdle"), (Ground.OIL, "Dash over", "footing")]
)
def test_a_hurdle_or_oil_is_balance_10_unless_it_says_otherwise(kind, label, purpose):
    offer = Run(obstacle(kind)).offer("through")
    assert (offer.label, offer.test) == (label, Test(purpose, (Stat.BALANCE,), 10))
