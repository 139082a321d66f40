from bot.pictures import draw
from bot.pictures.sketch import Place, Pose, Role
from bot.pictures.sketching import sketch_of
from rules.character import Flight
from rules.chase.actions import LineUp, StartScoreChase
from rules.chase.scores import Streets
from rules.gm_actions import Edit
from rules.layer import Throng
from rules.view import view
from tests.kit import Game, sheet


def chase(*players, lead=None, **terrain):
    game = Game(StartScoreChase(LineUp(quarry=sheet("Vex"), lead=lead), **terrain))
    for name in players:
        game.join(name)
    return game


def sketched(game):
    return sketch_of(view(game.scene))


def drawn(game):
    return {runner.name: runner for runner in sketched(game).runners}


def test_a_chase_that_nobody_has_joined_shows_the_quarry():
    assert draw(view(chase().scene)).alt == "Start of round 1. City streets. Vex: quarry, fleeing."


def test_a_new_round_shows_the_gaps_and_who_gained_or_lost():
    game = chase("Ann", "Bob", streets=Streets.NARROW, throng=Throng.MODERATE)
    game.choose("Ann", "run", roll=20)
    game.choose("Bob", "run", roll=1)
    game.next_round()
    assert draw(view(game.scene)).alt == (
        "Start of round 2. Narrow streets, moderate crowd. Vex: quarry, fleeing. "
        "Ann: 60 ft, gained 30 ft. Bob: 120 ft, lost 30 ft."
    )
    assert [(r.role, r.at) for r in sketched(game).runners] == [
        (Role.QUARRY, 0),
        (Role.PURSUER, -60),
        (Role.PURSUER, -120),
    ]
    assert sketched(game).place is Place.NARROW


def test_a_picture_redrawn_after_someone_has_moved_does_not_claim_to_be_the_start():
    game = chase("Ann", "Bob")
    game.choose("Ann", "run", roll=20)
    assert draw(view(game.scene)).alt.startswith("During round 1.")


def test_one_who_lost_the_trail_is_listed_but_not_drawn():
    game = chase("Ann", "Bob")
    for turn in range(3):
        game.choose("Ann", "run", roll=1)
        game.choose("Bob", "run", roll=(20, 1, 20)[turn])
        if game.scene.round == turn + 1:
            game.next_round()
    assert (drawn(game)["Ann"].at, drawn(game)["Ann"].note) == (None, "lost the trail")
    assert drawn(game)["Bob"].at == -60


def test_a_flyer_is_drawn_in_the_air():
    game = chase()
    game.add("Hawk", side="pursuing", fly=60)
    game.do(Edit("Hawk", flight=Flight.HIGH))
    assert drawn(game)["Hawk"].pose is Pose.FLYING
