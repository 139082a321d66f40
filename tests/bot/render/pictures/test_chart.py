from io import BytesIO

from PIL import Image

from bot.render.pictures import gap_chart


def test_there_is_no_chart_without_gaps():
    assert gap_chart({}) is None
    assert gap_chart({"Ann": []}) is None


def test_alt_text_tells_each_line_with_the_closest_first():
    chart = gap_chart({"Bob": [(1, 90), (2, 60), (3, 120)], "Ann": [(1, 90), (2, 30), (3, 0)]})
    assert chart.alt == (
        "Chart of each pursuer's gap by round. Ann: 90 ft in round 1, 0 ft in round 3. "
        "Bob: 90 ft in round 1, closest 60 ft in round 2, 120 ft in round 3."
    )


def test_a_closing_gap_falls_towards_the_quarry():
    image = Image.open(BytesIO(gap_chart({"Ann": [(1, 90), (2, 0)]}).png)).convert("RGB")

    def line_at(x):
        return next(y for y in range(50, image.height) if image.getpixel((x, y))[2] > 240)

    assert line_at(200) < line_at(340) < line_at(480)


def test_one_round_at_contact_can_be_charted():
    assert "Ann: 0 ft in round 1" in gap_chart({"Ann": [(1, 0)]}).alt


def test_the_longest_and_fullest_chase_stays_within_discords_limits():
    gaps = {f"Guard {n}": [(r, (r * n) % 180) for r in range(1, 1001, 10)] for n in range(100)}
    chart = gap_chart(gaps)
    assert len(chart.alt) <= 1024
    assert len(chart.png) < 500_000
