import pytest

from rules.core.cast import divide
from rules.core.errors import RuleError
from rules.core.movement import speed
from rules.core.play import Play
from rules.core.sheet import Sheet
from rules.vehicles.actions import Crew, LoadCart, Saddle, StartCart
from rules.vehicles.events import Ahead, RunawayMet
from rules.vehicles.loads import Vehicle
from rules.vehicles.rulings import RoadAhead, SeatOnCart
from rules.vehicles.state import RidesState
from tests.kit import Game
from tests.rules.vehicles.setups import HORSE, LADEN, aboard, alongside, cart, driving, steady


def test_a_cart_starts_empty_and_each_later_one_of_its_kind_is_numbered_up_to_ten():
    game = Game(StartCart(HORSE, Vehicle.SLED), *[StartCart(HORSE)] * 9)
    assert [cart.name for cart in game.scene.require(RidesState).carts][:3] == ["sled", "wagon", "wagon 3"]
    assert cart(game).cargo == 0
    with pytest.raises(RuleError, match="10 carts at most"):
        game.do(StartCart(HORSE))


def test_the_driver_named_is_the_one_in_the_scene_and_is_seated_once():
    game = steady()
    for name in ("Ann", "Bob"):
        game.join(name)
    game.do(StartCart(HORSE, crew=Crew(Sheet("bob"), "Ann, Bob")))
    assert (cart(game).driver, aboard(game)) == (game["Bob"].id, [game["Ann"].id, game["Bob"].id])


@pytest.mark.parametrize(("cargo", "moving"), [(4100, True), (4101, False)])
def test_a_new_load_halts_a_cart_only_if_the_team_cannot_drag_it(cargo, moving):
    game = driving()
    game.do(LoadCart(cargo=cargo))
    assert cart(game).moving == moving


def test_with_no_chase_a_cart_is_for_the_players():
    game = steady()
    game.add("Vex")
    game.join("Ann")
    game.do(LADEN)
    assert aboard(game) == [game["Ann"].id]


def test_the_gm_can_seat_anyone_and_hand_them_the_reins():
    game = driving()
    game.add("Vex")
    game.do(SeatOnCart("Vex", driving=True))
    assert (cart(game).driver, len(aboard(game))) == (game["Vex"].id, 3)


def test_the_road_ahead_is_the_one_runaways_unless_a_cart_is_named():
    game = driving()
    game.do(StartCart(HORSE, Vehicle.SLED, runaway=True))
    game.do(RoadAhead(Ahead.CROSSROADS))
    assert [met.cart for met in game.happened(RunawayMet)] == ["sled"]
    with pytest.raises(RuleError, match="wagon is not running away"):
        game.do(RoadAhead(Ahead.CROSSROADS, "wagon"))


def test_part_of_a_squad_keeps_its_mount():
    game = steady()
    game.add("Watch", count=2)
    game.do(Saddle(HORSE, "Watch"))
    assert speed(game.scene, divide(Play(game.scene), game["Watch"], 1)) == 60


def test_only_a_rider_can_dismount():
    game = alongside()
    assert ["dismount" in game.keys(name) for name in ("Ann", "Vex")] == [True, False]
