from bot.pictures import draw
from bot.pictures.sketch import Hazards, Place, Pose, Role
from bot.pictures.sketching import sketch_of
from rules.character import Flight
from rules.chase.actions import LineUp, StartScoreChase
from rules.chase.scores import Streets
from rules.gm_actions import Edit
from rules.hazards.crowd.actions import PanicCrowd, SetCrowd
from rules.hazards.crowd.tables import Density
from rules.hazards.fire.actions import Engulf, PlaceInFire, StartFire
from rules.hazards.sewer.actions import StartSewer
from rules.hazards.sewer.tables import Depth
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


def test_hazards_are_laid_over_a_chase():
    game = chase("Ann")
    game.do(SetCrowd(Density.PACKED))
    game.do(StartSewer(Depth.CHEST_DEEP))
    assert (sketched(game).place, sketched(game).hazards) == (Place.SEWER, Hazards(crowd=4, water=2))


def test_a_panic_with_no_chase_is_drawn_one_level_denser():
    game = Game(SetCrowd(Density.MODERATE), PanicCrowd())
    assert (sketched(game).place, sketched(game).hazards) == (Place.MARKET, Hazards(crowd=3, panic=True))


def test_a_fire_shows_who_burns_and_how_far_each_is_from_the_way_out():
    game = Game(StartFire())
    for name in ("Ann", "Bob", "Cy"):
        game.join(name)
    game.do(PlaceInFire("Bob", 0))
    game.do(Engulf("Cy"))
    assert draw(view(game.scene)).alt == (
        "Start of round 1. Burning building. Ann: 3 rounds in. Bob: outside. Cy: in flames, burning."
    )
