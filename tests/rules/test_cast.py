from rules.gm_actions import AddNpc
from tests.kit import Game, sheet


def test_an_npc_is_one_creature_unless_a_count_is_given():
    assert Game(AddNpc(sheet("Ox")))["Ox"].count == 1


def test_numbering_never_makes_a_name_too_long():
    game = Game()
    for _ in range(100):
        game.add("x" * 60)
    assert max(len(character.name) for character in game.scene.cast.values()) == 60
