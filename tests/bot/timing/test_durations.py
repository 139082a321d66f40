import pytest

from bot.importers.rosters.duties import read_duty
from bot.importers.rosters.times import clock_move
from bot.timing.durations import seconds_in
from bot.timing.settings import REMIND
from rules.guards.actions import MoveClock

MINUTES = {
    15: ("a quarter of an hour", "quarter-hour", "fifteen minutes"),
    30: ("half an hour", "a half hour", "half-hourly", "½ hour"),
    45: ("three quarters of an hour", "forty-five min"),
    60: ("an hour", "One hour.", "hour"),
    75: ("an hour and a quarter",),
    90: (
        *("1h30", "1h 30m", "90 min", "1.5 hours", "1½ hours", "1 hour 30", "1 hour, 30 minutes"),
        *("an hour and a half", "one and a half hours", "an hour and thirty minutes"),
    ),
    120: ("two hours", "a couple of hours"),
    720: ("half a day",),
    1440: ("a day",),
}


@pytest.mark.parametrize(
    ("typed", "minutes"), [(t, length) for length, ways in MINUTES.items() for t in ways]
)
def test_a_timer_a_wait_and_a_rotation_read_a_length_alike(typed, minutes):
    assert REMIND.parse(typed) == minutes * 60
    assert clock_move(f"+{typed}") == MoveClock(minutes)
    assert read_duty(f"every {typed}: Yard / Roof").every == minutes


def test_a_bare_number_after_minutes_is_seconds():
    assert seconds_in("2m30") == 150


@pytest.mark.parametrize("typed", ["", "30", "half", "soon", "-5 min", "nan", "two", "9" * 400 + "h"])
def test_what_is_no_length_is_not_read(typed):
    assert seconds_in(typed) is None
