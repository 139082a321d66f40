import pytest

from rules.core.sheet import SKILLS, Stat, System
from tests.kit import sheet


@pytest.mark.parametrize("stat", [Stat.MELEE, Stat.GRAPPLE])
def test_with_no_base_attack_bonus_strength_alone_counts(stat):
    assert sheet("x", abilities={Stat.STRENGTH: 16}).bonus(stat) == 3


def test_no_score_at_all_is_a_modifier_of_zero():
    assert sheet("x", abilities={Stat.CONSTITUTION: None}).bonus(Stat.FORTITUDE) == 0


def test_abilities_saves_and_attacks_are_not_skills():
    assert {Stat.JUMP, Stat.SPOT} <= set(SKILLS)
    assert not {Stat.STRENGTH, Stat.WILL, Stat.INITIATIVE, Stat.MELEE, Stat.GRAPPLE} & set(SKILLS)


def test_pathfinders_acrobatics_needs_no_training_but_its_locks_do():
    drow = sheet("x", system=System.PF1, complete=True)
    assert (drow.can_try(Stat.TUMBLE), drow.can_try(Stat.OPEN_LOCK)) == (True, False)


def test_a_stand_in_counts_only_on_a_pathfinder_sheet_that_lacks_the_skill_itself():
    assert sheet("x", {"acrobatics": 6}).bonus(Stat.JUMP) is None
    assert sheet("x", {"acrobatics": 6, "jump": 9}, system=System.PF1).bonus(Stat.JUMP) == 9
