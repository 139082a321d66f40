from rules.core.movement import speed
from tests.kit import Game


def test_a_creature_with_no_speed_is_not_given_the_least_five_feet():
    game = Game()
    game.add("Idol", speed=0)
    assert speed(game.scene, game["Idol"]) == 0


def test_only_a_flyer_is_offered_the_air():
    game = Game()
    game.add("Ox")
    game.add("Imp", speed=30, fly=30)
    assert (game.keys("Ox"), game.keys("Imp")) == ([], ["fly.high", "fly.low"])
