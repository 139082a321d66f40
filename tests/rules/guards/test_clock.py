import pytest

from rules.core.errors import RuleError
from rules.guards.clock import DAY_STARTS, time_of_day, within


@pytest.mark.parametrize(
    ("typed", "hour", "minute"),
    [
        *((typed, 23, 0) for typed in ("11pm", "11 PM", "11 p.m.", "23:00", "2300", "23.00", "23h", " 23 ")),
        ("11:30pm", 23, 30),
        ("6:05", 6, 5),
        ("0600", 6, 0),
        ("23:30:00", 23, 30),
        ("12am", 0, 0),
        ("12pm", 12, 0),
        ("24:00", 0, 0),
        *((typed, 12, 0) for typed in ("Noon", "midday", "12 noon")),
        *((typed, 0, 0) for typed in ("midnight", "12 midnight", "0")),
        ("13", 13, 0),
    ],
)
def test_a_time_is_read_as_people_type_it(typed, hour, minute):
    assert time_of_day(typed) == hour * 60 + minute


@pytest.mark.parametrize("typed", ["25:00", "23:60", "13am", "tuesday", "", "3 May", "99"])
def test_what_is_no_time_is_refused(typed):
    with pytest.raises(RuleError, match="like 23:00"):
        time_of_day(typed)


@pytest.mark.parametrize("hour", ["1", "11", "12"])
def test_a_bare_hour_that_could_be_either_is_not_guessed(hour):
    with pytest.raises(RuleError, match=f"{hour}am or {hour}pm"):
        time_of_day(hour)


def test_hours_can_run_past_midnight():
    assert [within(hour * 60, 22 * 60, 2 * 60) for hour in (21, 22, 0, 25, 2)] == [0, 1, 1, 1, 0]


def test_the_setting_reads_and_shows_a_time():
    assert DAY_STARTS.show(DAY_STARTS.parse("7:30am")) == "07:30"
