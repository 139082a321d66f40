import textwrap

import pytest

from bot.importers.sheets.importer import read_sheets
from bot.importers.sheets.summary import caveats
from rules.core.errors import RuleError
from rules.core.sheet import Stat, System
from tests.bot.importers.sheets.later_games import BAILIFF, FIFTH_BLOCKS, IMP, PF2E_BLOCKS
from tests.bot.importers.sheets.layouts import LATE, LURKER, PATHFINDER, SRD

BLOCKS = {name: (text, IMP) for name, text in FIFTH_BLOCKS.items()}
BLOCKS |= {f"pf2e {name}": (text, BAILIFF) for name, text in PF2E_BLOCKS.items()}
PASTES = {
    "as it is": lambda text: text,
    "wrapped": lambda text: "\n".join(textwrap.fill(line, 60) for line in text.split("\n")),
    "double spaced": lambda text: text.replace("\n", "\r\n\r\n"),
    "html": lambda text: "<p>" + text.replace("\n", "<br>"),
}


def sheets(text):
    return [reading.sheet for reading in read_sheets(text)]


@pytest.mark.parametrize("layout", BLOCKS)
@pytest.mark.parametrize("paste", PASTES)
def test_every_layout_of_the_later_games_gives_the_same_sheet(layout, paste):
    text, sheet = BLOCKS[layout]
    assert sheets(PASTES[paste](text)) == [sheet]


def test_a_page_of_several_games_gives_each_creature_in_its_own():
    page = [FIFTH_BLOCKS["2024 book"], LATE, PF2E_BLOCKS["book"], FIFTH_BLOCKS["2014 book"], SRD]
    assert sheets("\n\n".join(page * 2)) == [IMP, LURKER, BAILIFF, IMP, LURKER] * 2


def test_nothing_that_a_later_game_lacks_is_listed_as_not_read():
    assert [read_sheets(text)[0].missing for text, _ in BLOCKS.values()] == [[]] * len(BLOCKS)


def test_a_pathfinder_2e_block_with_no_modifiers_is_not_taken_for_1e():
    [sheet] = sheets(
        "Guard Creature 1\nPerception +7\nSkills Athletics +7\nAC 18; Fort +7, Ref +5, Will +5\nHP 20"
    )
    assert (sheet.name, sheet.system, sheet.hit_dice, sheet.bonuses["athletics"]) == (
        "Guard",
        System.PF2E,
        1,
        7,
    )


def test_a_level_below_zero_is_zero():
    assert sheets(PF2E_BLOCKS["book"].replace("CREATURE 2", "CREATURE –1"))[0].hit_dice == 0


def test_a_save_that_lost_its_minus_is_the_modifier():
    assert sheets(FIFTH_BLOCKS["2024 book"].replace("−2 −2", "−2 2")) == [IMP]


@pytest.mark.parametrize(
    ("text", "game"),
    [
        (
            "Cutter Level 1 Skirmisher\nInitiative +3\nHP 29; Bloodied 14\nAC 16; Fortitude 12",
            "fourth edition",
        ),
        ("Footpad\nAC 7\nHD 1d8\nhp 5\nTHAC0 19", "second edition"),
    ],
)
def test_another_game_is_refused_by_name(text, game):
    with pytest.raises(RuleError, match=game):
        read_sheets(text)


@pytest.mark.parametrize(("printed", "score"), [("10/16", 16), ("16/12", 12), ("16/3", 16), ("16/+3", 16)])
def test_of_two_scores_the_one_that_the_totals_use_is_read(printed, score):
    assert sheets(SRD.replace("Str 9", f"Str {printed}"))[0].abilities[Stat.STRENGTH] == score


@pytest.mark.parametrize(
    ("printed", "speeds"),
    [
        ("0 ft., Swimming (60 feet)", (0, None, 60, None)),
        ("10 ft., Flight (80 feet, Good), Climbing (20 feet)", (10, 80, None, 20)),
        ("30 ft., 15 ft. climb", (30, None, None, 15)),
        ("30 ft., swim equal to walking speed", (30, None, 30, None)),
    ],
)
def test_speeds_are_read_however_they_are_worded(printed, speeds):
    [sheet] = sheets(PATHFINDER.replace("40 ft. (30 ft. in armor)", printed))
    assert (sheet.speed, sheet.fly, sheet.swim, sheet.climb) == speeds


@pytest.mark.parametrize(
    "bracket", ["+10 when jumping", "+10 to jump", "+10 jump", "+9 on ice, +10 on jump checks"]
)
def test_a_bracket_for_a_task_of_the_chase_is_kept(bracket):
    [sheet] = sheets(PATHFINDER.replace("+10 when jumping", bracket))
    assert [sheet.bonuses[name] for name in ("acrobatics", "jump", "cmb", "grapple")] == [6, 10, 6, 8]
    assert sheet.bonus(Stat.MELEE) == 6


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        (SRD, "Left out: Hide +13 in drains, Climb +2."),
        (PATHFINDER, "Left out: CMD 18 vs. trip."),
        (PF2E_BLOCKS["book"], "Left out: Athletics +10 to Swim."),
        (
            FIFTH_BLOCKS["2014 book"].replace("20 ft.", "20 ft. (fly 30 ft. as smoke)"),
            "Left out: speed fly 30 ft. as smoke.",
        ),
    ],
    ids=range(4),
)
def test_any_other_bracket_is_listed(text, listed):
    assert listed in caveats(read_sheets(text)[0])
