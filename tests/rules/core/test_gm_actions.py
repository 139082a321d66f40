import pytest
from msgspec import structs

from rules.core.character import Health
from rules.core.errors import RuleError
from rules.core.gm_actions import Arrive, ChangeGm, Condition, Edit, Office, TakeOver, Together, aimed_at
from rules.core.player_actions import ChangeHp
from rules.core.position import Flight, Position
from rules.core.sheet import Stat
from tests.kit import Game


@pytest.fixture
def game():
    game = Game()
    game.add("Ox", hp=10)
    return game


def test_one_who_cannot_fly_cannot_be_put_in_the_air(game):
    game.do(Edit("Ox", flight=Flight.GROUND))
    with pytest.raises(RuleError, match="no fly speed"):
        game.do(Edit("Ox", flight=Flight.LOW))


def test_setting_an_abilitys_damage_replaces_it_and_leaves_the_others(game):
    for weakened in ((Stat.STRENGTH, 4), (Stat.WISDOM, 3), (Stat.STRENGTH, 1)):
        game.do(Edit("Ox", weakened=weakened))
    assert [game["Ox"].ability_damage(ability) for ability in (Stat.STRENGTH, Stat.WISDOM)] == [1, 3]


def test_the_gm_can_stabilise_the_dying(game):
    game.do(ChangeHp("Ox", damage=12))
    game.do(Edit("Ox", condition=Condition.STABLE))
    assert game["Ox"].health is Health.UNCONSCIOUS


def test_a_character_from_another_scene_arrives_in_the_street_with_an_action(game):
    ox = Game(Arrive(structs.replace(game["Ox"], acted=True, position=Position(height=30)), from_round=1))[
        "Ox"
    ]
    assert (ox.acted, ox.position.height) == (False, 0)


def test_taking_over_replaces_the_owner_and_keeps_the_co_gms():
    game = Game(ChangeGm(2, Office.ADD), ChangeGm(3, Office.ADD))
    game.do(TakeOver(), by=3)
    assert game.scene.gms == (3, 2)


@pytest.mark.parametrize(("typed", "counts"), [("2 Watch", [1, 2]), ("Watch", [3])])
def test_aiming_at_part_of_a_squad_detaches_it_first(typed, counts):
    game = Game()
    game.add("Watch", count=3)
    first, who = aimed_at(game.scene, typed)
    game.do(Together(tuple(first)))
    assert ([c.count for c in game.scene.cast.values()], game[who].count) == (counts, counts[-1])
    assert len(first) == len(counts) - 1
