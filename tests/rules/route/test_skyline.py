"""Every cell of the article's tables of heights, alleys and crossings."""

import pytest

from rules.route.skyline import roll_alley, roll_crossing, roll_roof
from rules.route.stretches import Repair, Roof
from rules.route.tables import District, Span, hook_dc

MODIFIERS = {"derelict": -2, "lower": 0, "middle": 2, "upper": 10, "royalty": 15}
# By total, from −1 to 35.
HEIGHTS = [0] * 5 + [1] * 5 + [2] * 4 + [3] * 3 + [4] * 3 + [5] + [6] * 16
HUMBLE = ["dangerous"] * 5 + ["makeshift"] * 4 + ["clothesline"] * 8 + [None] * 3
LEVEL = HUMBLE + ["cheap bridge"] * 2 + ["moderate bridge"] * 2 + ["expensive bridge"] * 13
UNEVEN = HUMBLE + ["stairs"] * 17


def showing(**faces):
    """Dice that show these faces, and otherwise their highest."""
    return lambda sides, purpose: faces.get(purpose.replace(" ", "_"), sides)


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
