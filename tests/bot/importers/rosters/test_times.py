import pytest

from bot.importers.rosters.times import clock_move
from rules.core.errors import RuleError
from rules.guards.actions import MoveClock


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        *((typed, 30) for typed in ("+30m", "+ 30 min", "30m", "in half an hour", "30 minutes later", "+30")),
        *((typed, 90) for typed in ("+1h30m", "+1h30", "1.5 hours", "+1 hour and 30 minutes", "+1:30")),
        ("an hour", 60),
        ("−1h", -60),
        ("10 min ago", -10),
        ("+1 day", 1440),
    ],
)
def test_a_wait_is_read_as_people_type_it(typed, minutes):
    assert clock_move(typed) == MoveClock(minutes)


def test_a_time_can_name_its_day():
    assert clock_move("at 11 PM") == clock_move("23h") == clock_move("2300 hours") == MoveClock(to=1380)
    assert clock_move("Day 2, 6am") == MoveClock(to=360, day=2)
    assert clock_move("midnight") == clock_move("12 midnight") == MoveClock(to=0)


@pytest.mark.parametrize(
    ("typed", "cause"), [("2h", "a time or a wait"), ("+10s", "whole minutes"), ("soon", "time of day")]
)
def test_what_is_unclear_is_refused(typed, cause):
    with pytest.raises(RuleError, match=cause):
        clock_move(typed)
