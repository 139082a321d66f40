import pytest

from bot.render.cards.card import card_embed
from bot.render.pictures import draw, draw_skyline
from bot.render.pictures.sketch import Hazards, Place, Pose, Role, Roof, Skyline, Span, State
from bot.render.pictures.sketching import sketch_of
from rules.chase.actions import LineUp
from rules.chase.route import tables
from rules.chase.route.actions import StartSpeedChase
from rules.chase.route.edits import ChangeAlley
from rules.chase.route.locations import LOCATIONS
from rules.chase.route.stretches import Repair
from rules.chase.route.views import RouteView
from rules.chase.rulings import SplitUp
from rules.chase.score.actions import StartScoreChase
from rules.chase.score.maths import Streets
from rules.combat.layer import StartFight
from rules.combat.roofs import RoofPlan
from rules.combat.rulings import PlaceFighter
from rules.core.districts import District
from rules.core.gm_actions import Configure, Edit
from rules.core.layer import CrowdDensity, Viewer
from rules.core.position import Beast, Flight
from rules.core.sides import Side
from rules.hazards.crowd.actions import PanicCrowd, SetCrowd
from rules.hazards.crowd.tables import Density
from rules.hazards.fire.actions import Engulf, PlaceInFire, StartFire
from rules.hazards.sewer.actions import StartSewer
from rules.hazards.sewer.tables import Depth
from rules.vehicles.actions import Crew, Saddle, StartCart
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
    assert draw(view(chase().scene)).alt == "Round 1. City streets. Vex: quarry, fleeing."


def test_a_new_round_shows_the_gaps_and_who_gained_or_lost():
    game = chase("Ann", "Bob", streets=Streets.NARROW, crowd_density=CrowdDensity.MODERATE)
    game.choose("Ann", "run", roll=20)
    game.choose("Bob", "run", roll=1)
    game.next_round()
    assert draw(view(game.scene)).alt == (
        "Round 2. Narrow streets, moderate crowd. Vex: quarry, fleeing. "
        "Ann: 60 ft, gained 30 ft. Bob: 120 ft, lost 30 ft."
    )
    assert [(r.role, r.at) for r in sketched(game).runners] == [
        (Role.QUARRY, 0),
        (Role.PURSUER, -60),
        (Role.PURSUER, -120),
    ]
    assert sketched(game).place is Place.NARROW


@pytest.mark.parametrize("density", [CrowdDensity.MODERATE, CrowdDensity.DENSE])
def test_the_title_and_the_picture_have_one_word_for_a_crowd(density):
    seen = view(chase(crowd_density=density).scene)
    assert f"{density} crowd" in card_embed(seen).title
    assert f"{density} crowd" in draw(seen).alt


def test_it_is_day_until_the_scene_is_set_at_night():
    game = chase()
    assert not sketched(game).night
    game.do(Configure({"night": True}))
    assert draw(view(game.scene)).alt.startswith("Round 1. City streets, night.")


def test_a_picture_redrawn_in_a_round_shows_one_move_and_not_two():
    game = chase("Ann", "Bob")
    game.choose("Ann", "run", roll=20)
    game.next_round()
    game.choose("Ann", "run", roll=20)
    assert (drawn(game)["Ann"].at, drawn(game)["Ann"].gained) == (-30, 30)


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
    assert (sketched(game).place, sketched(game).hazards) == (
        Place.SEWER,
        Hazards(crowd=4, water=2, density="packed"),
    )


def test_a_panic_with_no_chase_is_drawn_one_level_denser():
    game = Game(SetCrowd(Density.MODERATE), PanicCrowd())
    assert (sketched(game).place, sketched(game).hazards) == (
        Place.MARKET,
        Hazards(crowd=3, panic=True, density="heavy"),
    )


def test_a_fire_shows_who_burns_and_how_far_each_is_from_the_way_out():
    game = Game(StartFire())
    for name in ("Ann", "Bob", "Cy"):
        game.join(name)
    game.do(PlaceInFire("Bob", 0))
    game.do(Engulf("Cy"))
    assert draw(view(game.scene)).alt == (
        "Round 1. Burning building. Ann: 3 rounds in. Bob: outside. Cy: in flames, burning."
    )


def test_each_group_has_a_lane_after_a_split():
    game = chase()
    game.add("Mag", side="fleeing")
    game.add("Watch", count=4, side="pursuing")
    game.do(SplitUp("Mag"))
    lanes = [[(runner.role, runner.count) for runner in lane.runners] for lane in sketched(game).lanes]
    assert lanes == [[(Role.QUARRY, 1), (Role.PURSUER, 2)]] * 2


def test_every_setting_and_district_has_a_backdrop_of_its_own():
    starts = [StartSpeedChase(setting=setting) for setting in LOCATIONS if setting != "rooftops"]
    starts += [StartSpeedChase(setting="rooftops", district=district) for district in District]
    assert len({sketched(Game(start)).place for start in starts}) == len(starts)


def rooftops(span, **changes):
    game = Game(
        StartSpeedChase(LineUp(quarry=sheet("Vex")), "rooftops", seed=7), ChangeAlley(span=span, **changes)
    )
    game.join("Ann")
    return game


def test_runners_on_a_route_stand_the_lead_apart():
    runners = drawn(rooftops(tables.Span.LADDER))
    assert runners["Vex"].at - runners["Ann"].at == int(runners["Ann"].note.removesuffix(" ft"))


@pytest.mark.parametrize("repair", [Repair.READY, Repair.BROKEN])
def test_a_dangerous_crossing_has_the_picture_and_alt_text_of_a_makeshift_one(repair):
    dangerous, makeshift = (draw(view(rooftops(span, repair=repair).scene)) for span in tables.LOOKALIKES)
    assert dangerous == makeshift
    assert dangerous != draw(view(rooftops(tables.Span.CLOTHESLINE).scene))
    assert "dangerous" not in dangerous.alt


def test_a_dangerous_crossing_is_marked_for_one_who_knows():
    seen = view(rooftops(tables.Span.DANGEROUS).scene, Viewer(gm=True))
    assert ((Span.MAKESHIFT, State.UNSOUND),) in [alley.ways for alley in sketch_of(seen).lanes[0].alleys]
    assert "ft: dangerous" in draw_skyline(seen.layer(RouteView).alleys).alt


def duel():
    game = Game(StartFight(sheet("Vex"), roofs=RoofPlan(storeys=3, sloped=False, alley=10)))
    game.join("Ann")
    return game


def test_a_duel_shows_the_drop_and_how_near_the_edge_each_fighter_is():
    game = duel()
    game.do(PlaceFighter("Ann", edge=5))
    (lane,) = sketched(game).lanes
    assert lane == Roof(lane.runners, 30, sloped=False)
    assert {runner.name: runner.at for runner in lane.runners} == {"Vex": 10, "Ann": 5}


def test_fighters_on_different_roofs_are_drawn_with_the_alley_between():
    game = duel()
    game.do(PlaceFighter("Ann", distance=50))
    (lane,) = sketched(game).lanes
    rear, front = sorted(runner.at for runner in lane.runners)
    assert isinstance(lane, Skyline)
    assert [a.end - a.start for a in lane.alleys if rear <= a.start < front] == [10]
    assert draw(view(game.scene)).png


def test_riders_ride_and_passengers_share_their_drivers_cart():
    game, horse = chase("Ann"), Beast("horse", 50)
    game.add("Mag", side="fleeing")
    game.do(StartCart(horse, crew=Crew(side=Side.FLEEING)))
    game.do(Saddle(horse, "Ann"))
    poses = {name: (runner.pose, runner.driver) for name, runner in drawn(game).items()}
    assert poses == {"Vex": (Pose.DRIVING, ""), "Mag": (Pose.SEATED, "Vex"), "Ann": (Pose.RIDING, "")}
