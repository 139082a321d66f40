"""A small, seeded run of the simulation whose full figures are in docs/routes.md."""

from statistics import median

import pytest

from rules.chase.route.events import WayTaken
from rules.chase.route.plans import Means
from rules.core.events import Fell
from rules.core.plans import End
from rules.odds import balance
from rules.odds.balance import Pitch, grounds, simulate

GROUNDS = dict(grounds())
SAMPLING_ERROR = 0.04


@pytest.mark.parametrize("name", [name for name in GROUNDS if name != "open ground"])
def test_every_setting_is_a_contest_and_leaves_nobody_without_a_move(name):
    tally = simulate(GROUNDS[name], 150)
    assert tally.stuck == 0
    assert 0.4 - SAMPLING_ERROR <= tally.catch_rate <= 0.8 + SAMPLING_ERROR
    assert 3 <= median(tally.rounds) <= 8
    assert len(tally.ways) >= 3


def test_a_better_quarry_is_caught_less_often():
    start = GROUNDS["rooftops, lower"]
    assert (
        simulate(start, 60, Pitch(quarry=18)).catch_rate
        < simulate(start, 60, Pitch(quarry=2)).catch_rate - 0.3
    )


def test_the_command_prints_a_row_for_each_setting_asked_for(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["simulation", "open", "--chases", "3"])
    balance.main()
    assert capsys.readouterr().out.splitlines()[2:] == ["| open ground | 0% | 8 | 0.00 | 0 | none |"]


def test_a_tally_counts_each_catch_fall_and_way():
    tally = simulate(GROUNDS["open ground"], 2)
    assert (tally.rounds, tally.caught, tally.falls, tally.stuck) == ([8, 8], 0, 0, 0)
    tally.caught = 1
    tally.note([Fell(10), *[WayTaken(Means.JUMP, "Jump", None, End.ACROSS)] * 2])
    assert (tally.catch_rate, tally.falls, tally.ways) == (0.5, 1, {Means.JUMP: 2})
