"""Every cell of the article's tables of heights, alleys and crossings."""

import pytest

from rules.chase.route.actions import StartSpeedChase
from rules.chase.route.skyline import LINE_DCS, guess_at, roll_alley, roll_crossing, roll_roof
from rules.chase.route.stretches import Repair, Roof
from rules.chase.route.tables import Span, hook_dc
from rules.core.districts import District
from tests.kit import Game
from tests.rules import throws
from tests.rules.chase.route.ground import alley

MODIFIERS = {"derelict": -2, "lower": 0, "middle": 2, "upper": 10, "royalty": 15}
# By total, from −1 to 35.
HEIGHTS = [0] * 5 + [1] * 5 + [2] * 4 + [3] * 3 + [4] * 3 + [5] + [6] * 16
HUMBLE = ["dangerous"] * 5 + ["makeshift"] * 4 + ["clothesline"] * 8 + [None] * 3
LEVEL = HUMBLE + ["cheap bridge"] * 2 + ["moderate bridge"] * 2 + ["expensive bridge"] * 13
UNEVEN = HUMBLE + ["stairs"] * 17


def showing(**faces):
    """Dice that show these faces, and otherwise their highest."""
    return lambda sides, purpose: faces.get(purpose.replace(" ", "_"), sides)


def noting():
    """Dice that show their highest, and the size of each by its purpose."""
    thrown = {}
    return lambda sides, purpose: thrown.setdefault(purpose, sides), thrown


@pytest.mark.parametrize("district", District)
def test_storeys_are_d20_plus_the_district_and_an_open_lot_is_rolled_again(district):
    for face in range(1, 21):
        roof = roll_roof(showing(storeys=face), district)
        expected = HEIGHTS[face + MODIFIERS[district] + 1]
        again = HEIGHTS[20 + MODIFIERS[district] + 1]
        assert (roof.storeys, bool(roof.lot)) == (expected or again, not expected)
        assert roof.height == 10 * roof.storeys


@pytest.mark.parametrize("district", District)
@pytest.mark.parametrize(("step", "table"), [(0, LEVEL), (1, UNEVEN)])
def test_the_crossing_is_d20_plus_the_district(district, step, table):
    near = Roof(roll_roof(showing(), district).storeys - step, district)
    for face in range(1, 21):
        crossing = roll_alley(showing(span=face), near, district, ladders=4).crossing
        assert (crossing and crossing.span) == table[face + MODIFIERS[district] + 1]


@pytest.mark.parametrize(
    ("district", "sides", "jump", "hook"),
    [
        ("derelict", 3, 15, 12),
        ("lower", 4, 20, 14),
        ("middle", 6, 30, 16),
        ("upper", 8, 40, 18),
        ("royalty", 10, 50, 20),
    ],
)
def test_alley_widths_and_their_largest_dcs(district, sides, jump, hook):
    district = District(district)
    near = Roof(1, district)
    widths = [roll_alley(showing(width=face), near, district, 4).length for face in range(1, sides + 1)]
    widest = roll_alley(showing(), near, district, 4).length
    assert widths == list(range(5, jump + 1, 5))
    assert (widest, hook_dc(widest)) == (jump, hook)


def test_a_hook_is_2_harder_for_each_full_10_ft():
    assert [hook_dc(width) for width in (5, 10, 15, 20, 45)] == [10, 12, 12, 14, 18]


@pytest.mark.parametrize(
    ("ladders", "face", "span"), [(4, 1, "ladder"), (4, 2, "makeshift"), (0, 1, "makeshift")]
)
def test_one_makeshift_crossing_in_four_is_a_ladder(ladders, face, span):
    die = showing(span=5, ladder_or_not=face)
    assert roll_alley(die, Roof(1, District.LOWER), District.LOWER, ladders).crossing.span == span


def test_a_ladder_is_in_place_on_an_even_roll():
    states = [
        roll_crossing(showing(ladder_in_place=face), Span.LADDER, District.LOWER) for face in range(1, 7)
    ]
    assert [crossing.repair for crossing in states] == [Repair.STOWED, Repair.READY] * 3


@pytest.mark.parametrize(("district", "percent"), list(zip(District, (30, 20, 10, 0, 0), strict=True)))
def test_bridges_are_down_less_often_in_richer_districts(district, percent):
    bridges = (
        roll_crossing(showing(bridge_down=face), Span.CHEAP_BRIDGE, district) for face in range(1, 101)
    )
    assert sum(bridge.repair is Repair.READY for bridge in bridges) == percent


def test_a_clothesline_is_d20_less_5_away_and_half_of_stairs_are_watched():
    lines = [roll_crossing(showing(line=face), Span.CLOTHESLINE, District.LOWER) for face in (1, 20)]
    stairs = [roll_crossing(showing(watched=face), Span.STAIRS, District.LOWER) for face in (50, 51)]
    assert [line.line_dc for line in lines] == [-4, 15]
    assert [flight.watched for flight in stairs] == [True, False]


@pytest.mark.parametrize(
    ("span", "purpose", "size"),
    [(Span.CHEAP_BRIDGE, "bridge down", 100), (Span.CLOTHESLINE, "line", 20), (Span.STAIRS, "watched", 100)],
)
def test_the_die_that_each_kind_of_crossing_takes(span, purpose, size):
    die, thrown = noting()
    roll_crossing(die, span, District.LOWER)
    assert thrown == {purpose: size}


def test_heights_and_crossings_are_d20s_and_a_ladder_is_in_place_half_the_time():
    die, thrown = noting()
    roll_alley(die, Roof(1, District.LOWER), District.LOWER, 4)
    roll_crossing(die, Span.LADDER, District.LOWER)
    assert (thrown["storeys"], thrown["span"], thrown["ladder in place"] % 2) == (20, 20, 0)


def test_by_default_a_d4_picks_the_ladders():
    game = Game()
    game.dice.always("span", 5)
    game.dice.next("ladder or not", 1)
    game.do(StartSpeedChase(setting="rooftops"))
    assert throws.sides(game, "ladder or not") == {4}


@pytest.mark.parametrize(
    ("looks", "face", "guessed"),
    [("makeshift", 30, "dangerous"), ("makeshift", 31, "makeshift"), ("ladder", 1, "ladder")],
)
def test_what_looks_makeshift_is_guessed_to_be_dangerous_three_times_in_ten(looks, face, guessed):
    assert guess_at(showing(unsound=face), alley(Span(looks))).crossing.span == guessed


def test_a_guess_at_a_clothesline_is_d20_less_5_too():
    dice = (showing(line=1), showing())
    assert [guess_at(die, alley(Span.CLOTHESLINE)).crossing.line_dc for die in dice] == [-4, 15]


def test_a_clothesline_may_have_any_of_twenty_dcs():
    assert list(LINE_DCS) == [face - 5 for face in range(1, 21)]
