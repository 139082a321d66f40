from datetime import datetime

import pytest

from bot.timing.quiet import QUIET_HOURS, after_quiet
from rules.core.errors import RuleError
from rules.core.scene import Scene


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("22:00-08:00 Europe/London", "22:00-08:00 Europe/London"),
        ("22-8 berlin", "22:00-08:00 Europe/Berlin"),
        ("10pm to 7:30 a.m., New York time", "22:00-07:30 America/New_York"),
        (" from midnight until 6AM in Sydney ", "00:00-06:00 Australia/Sydney"),
        ("12am–12pm utc", "00:00-12:00 UTC"),
        ("2300-700 Amsterdam", "23:00-07:00 Europe/Amsterdam"),
        ("23-7 Port-au-Prince", "23:00-07:00 America/Port-au-Prince"),
        ("22.30-24:00 US/Central", "22:30-00:00 US/Central"),
        ("22-8 São Paulo", "22:00-08:00 America/Sao_Paulo"),
        ("22-8 Sao Paulo", "22:00-08:00 America/Sao_Paulo"),
        ("22-8 St. John’s", "22:00-08:00 America/St_Johns"),
        ("None", "off"),
    ],
)
def test_quiet_hours_are_read_as_people_type_them(typed, kept):
    assert QUIET_HOURS.parse(typed) == kept
    assert QUIET_HOURS.parse(kept) == kept


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("22-8", "name the big city"),
        ("22-8 EST", "summer time"),
        ("22-8 GMT+1", "summer time"),
        ("22-8 Central", "name the big city"),
        ("10-8 London", "write 10pm"),
        ("8-8 London", "up to 16 hours"),
        ("25-8 London", "not a time of day"),
        ("13pm-8am London", "not a time of day"),
        ("nights", "cannot read"),
    ],
)
def test_quiet_hours_that_could_mean_something_else_are_refused(typed, cause):
    with pytest.raises(RuleError, match=cause):
        QUIET_HOURS.parse(typed)


@pytest.mark.parametrize(
    ("hours", "moment", "allowed"),
    [
        ("22-8 London", "2026-01-10 21:59Z", "2026-01-10 21:59Z"),
        ("22-8 London", "2026-01-10 22:00Z", "2026-01-11 08:00Z"),
        ("22-8 London", "2026-01-11 07:59Z", "2026-01-11 08:00Z"),
        ("22-8 London", "2026-01-11 08:00Z", "2026-01-11 08:00Z"),
        ("1-7 Tokyo", "2026-01-10 17:00Z", "2026-01-10 22:00Z"),
        # London's clocks go forward on 29 March and back on 25 October, both at 01:00 UTC.
        ("22-8 London", "2026-03-28 23:00Z", "2026-03-29 07:00Z"),
        ("22-8 London", "2026-10-24 21:00Z", "2026-10-25 08:00Z"),
        ("22-1:30 London", "2026-03-28 23:00Z", "2026-03-29 01:30Z"),
    ],
)
def test_what_falls_in_quiet_hours_waits_for_their_end_by_the_local_clock(hours, moment, allowed):
    scene = Scene(b"", (1,), settings={QUIET_HOURS.key: QUIET_HOURS.parse(hours)})
    moment, allowed = (datetime.fromisoformat(each).timestamp() for each in (moment, allowed))
    assert after_quiet(scene, moment) == allowed
