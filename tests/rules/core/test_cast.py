import pytest

from rules.core.cast import single_out
from rules.core.errors import RuleError
from rules.core.gm_actions import AddNpc
from rules.core.play import Play
from tests.kit import Game, sheet


def test_an_npc_is_one_creature_unless_a_count_is_given():
    assert Game(AddNpc(sheet("Ox")))["Ox"].count == 1


def test_numbering_never_makes_a_name_too_long():
    game = Game()
    for _ in range(100):
        game.add("x" * 60)
    assert max(len(character.name) for character in game.scene.cast.values()) == 60


@pytest.mark.parametrize(("typed", "counts"), [("2 Watch", [2]), ("3 Watch", [3])])
def test_some_or_all_of_a_squad_can_be_named_by_number(typed, counts):
    game = Game()
    game.add("Watch", count=3)
    assert [part.count for part in single_out(Play(game.scene), typed)] == counts


def test_more_of_a_squad_than_there_are_cannot():
    game = Game()
    game.add("Watch", count=3)
    with pytest.raises(RuleError):
        single_out(Play(game.scene), "4 Watch")
