from io import BytesIO
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageStat

from bot.render.pictures.canvas import AMBER, BLUE
from bot.render.pictures.painting import HEADING, paint
from bot.render.pictures.scenery import HEIGHT
from bot.render.pictures.sketch import (
    INDOORS,
    Alley,
    Building,
    Gathering,
    Hazards,
    Place,
    Pose,
    Role,
    Roof,
    Route,
    Runner,
    Sketch,
    Skyline,
    Span,
    State,
    Street,
)
from rules.chase.route.stretches import Ground, Obstacle

VEX = Runner("Vex", Role.QUARRY, 0)


def opened(picture):
    return Image.open(BytesIO(picture.png)).convert("RGB")


def scenery(picture):
    """The lane alone, without the words above and below it."""
    return opened(picture).crop((0, HEADING, 800, HEADING + HEIGHT - 44))


def middle_of(picture, colour):
    """The mean x of the lane's pixels in about this colour."""
    lane, wanted = scenery(picture), bytes.fromhex(colour[1:])
    pixels = lane.load()
    spots = product(range(0, lane.width, 2), range(0, lane.height, 2))
    xs = [x for x, y in spots if all(abs(a - b) < 12 for a, b in zip(pixels[x, y], wanted, strict=True))]
    return sum(xs) / len(xs)


def street(*runners, hazards=None):
    return Sketch(3, Place.AVERAGE, (Street((VEX, *runners)),), hazards or Hazards())


def skyline(span, state=State.READY):
    roofs = Building(0, 60, 3, Place.LOWER), Building(75, 150, 3, Place.LOWER)
    return Sketch(1, Place.LOWER, (Skyline((VEX,), roofs, (Alley(60, 75, ((span, state),)),)),))


def all_differ(sketches):
    return all(a != b for a, b in combinations([scenery(paint(s)).tobytes() for s in sketches], 2))


def test_pursuers_are_drawn_behind_the_quarry_in_proportion_to_their_gaps():
    pictures = [paint(street(Runner("Ann", Role.PURSUER, -gap))) for gap in (30, 60, 90)]
    near, middle, far = (middle_of(picture, BLUE) for picture in pictures)
    assert middle_of(pictures[0], AMBER) > near > middle > far
    assert near - middle == pytest.approx(middle - far, abs=3)


def test_a_pursuer_in_contact_is_not_hidden_by_the_quarry():
    picture = paint(Sketch(1, Place.OPEN, (Route((VEX, Runner("Ann", Role.PURSUER, 0))),)))
    assert middle_of(picture, AMBER) - middle_of(picture, BLUE) > 25


@pytest.mark.parametrize("night", [False, True])
def test_every_place_has_its_own_backdrop(night):
    assert all_differ(Sketch(1, place, (Street(()),), night=night) for place in Place)


@pytest.mark.parametrize("place", Place)
def test_day_is_brighter_than_night_wherever_there_is_sky(place):
    lanes = (scenery(paint(Sketch(1, place, (Street(()),), night=night))) for night in (False, True))
    day, night = (ImageStat.Stat(lane.convert("L")).mean[0] for lane in lanes)
    assert day == pytest.approx(night, abs=1) if place in INDOORS else day > night + 30


def test_every_obstacle_has_its_own_look():
    assert all_differ(
        Sketch(1, Place.OPEN, (Route((VEX,), (Obstacle(k, k, 10, start=30),)),))
        for k in Ground
        if k != "chasm"
    )


def test_every_crossing_and_what_became_of_it_has_its_own_look():
    changed = (
        (Span.MAKESHIFT, State.UNSOUND),
        (Span.MAKESHIFT, State.BROKEN),
        (Span.BRIDGE, State.STOWED),
        (Span.LADDER, State.STOWED),
    )
    assert all_differ([*map(skyline, Span), *(skyline(*crossing) for crossing in changed)])


def test_every_hazard_and_degree_of_it_has_its_own_look():
    crowds = [Hazards(crowd=density) for density in range(5)]
    others = [Hazards(crowd=3, panic=True), Hazards(flames=True), Hazards(water=1), Hazards(water=2)]
    assert all_differ(street(hazards=hazards) for hazards in crowds + others)


def test_alt_text_says_what_the_picture_shows():
    ann = Runner("Ann", Role.PURSUER, -30, "30 ft", gained=30, pose=Pose.RIDING)
    watch = Runner("Watch", Role.PURSUER, -120, "120 ft", gained=-30, count=4, burning=True)
    assert paint(street(ann, watch, hazards=Hazards(crowd=2, density="moderate"))).alt == (
        "Round 3. City streets, moderate crowd. Vex: quarry. "
        "Ann: 30 ft, gained 30 ft, riding. Watch ×4: 120 ft, lost 30 ft, burning."
    )


def test_alt_text_gives_the_alley_ahead():
    alt = paint(skyline(Span.BRIDGE, State.STOWED)).alt
    assert "Alley 60 ft ahead of the leader, 15 ft: bridge up, to a 3-storey roof." in alt


def test_alt_text_counts_those_it_has_no_room_for():
    alt = paint(street(*(Runner(f"{'x' * 56} {n}", Role.PURSUER, -30) for n in range(99)))).alt
    assert len(alt) <= 1024
    assert alt.endswith(f"And {99 - alt.count('x' * 56)} more.")


def test_alt_text_says_whose_a_numbered_token_is():
    assert "李小龍 (token 1)" in paint(street(Runner("李小龍", Role.PURSUER, -30))).alt


def test_names_that_the_font_lacks_leave_no_trace_in_the_picture():
    one, other = (paint(street(Runner(name, Role.PURSUER, -30))) for name in ("李", "محمد بن سعيد"))
    assert one.png == other.png


@pytest.mark.parametrize("place", Place)
def test_eight_runners_in_two_groups_amid_every_hazard_fit_in_60_kb(place):
    pursuers = [Runner(f"{n} Anselm", Role.PURSUER, -20 * n, f"{20 * n} ft", 30) for n in range(6)]
    groups = Street((VEX, *pursuers[::2])), Street((Runner("Mag", Role.QUARRY, 0), *pursuers[1::2]))
    hazards = Hazards(crowd=4, panic=True, flames=True, water=1)
    assert len(paint(Sketch(3, place, groups, hazards)).png) <= 60_000


@st.composite
def lanes(draw):
    runner = st.builds(
        Runner,
        st.text(max_size=60),
        st.sampled_from(Role),
        st.none() | st.integers(0, 300) | st.integers(0, 100_000),
        gained=st.integers(-300, 300),
        count=st.integers(1, 100),
        pose=st.sampled_from(Pose),
        below=st.booleans(),
        burning=st.booleans(),
    )
    runners = tuple(draw(st.lists(runner, max_size=14)))
    ways = st.lists(st.tuples(st.sampled_from(Span), st.sampled_from(State)), max_size=2)
    edges = sorted(draw(st.sets(st.integers(0, 400), min_size=6, max_size=6)))
    solid, between = list(zip(edges[::2], edges[1::2], strict=True)), [edges[1:3], edges[3:5]]
    roofs = tuple(Building(*ends, draw(st.integers(1, 6)), Place.UPPER) for ends in solid)
    alleys = tuple(Alley(*ends, tuple(draw(ways))) for ends in between)
    obstacles = tuple(
        Obstacle(draw(st.sampled_from(Ground)), draw(st.text()), b - a + draw(st.integers(0, 50)), start=a)
        for a, b in solid
    )
    kinds = (
        Street(runners),
        Route(runners, obstacles),
        Skyline(runners, roofs, alleys, obstacles),
        Roof(runners, 3, draw(st.booleans())),
        Gathering(runners, draw(st.booleans())),
    )
    return draw(st.sampled_from(kinds))


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.lists(lanes(), min_size=1, max_size=4))
def test_any_sketch_is_opaque_and_fits_discords_preview(drawn):
    picture = paint(Sketch(1000, Place.UPPER, tuple(drawn)))
    image = Image.open(BytesIO(picture.png))
    assert (image.width, image.has_transparency_data) == (800, False)
    assert image.height <= 600
    assert len(picture.alt) <= 1024
