import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.render.dice_notation.reading import read
from bot.render.dice_notation.rolling import roll
from bot.render.dice_notation.wording import worded
from bot.render.text import width
from rules.core.errors import RuleError


def totals(typed):
    return [result.total for result in roll(read(typed))]


def shown(typed):
    request = read(typed)
    return worded(request, roll(request), 1960)


@pytest.fixture
def faces(monkeypatch):
    """Script the dice. When the script runs out, each shows its top face."""
    queue = []
    monkeypatch.setattr(random, "randrange", lambda sides: queue.pop(0) - 1 if queue else sides - 1)
    return queue


@pytest.mark.parametrize(
    ("typed", "dice", "total"),
    [
        ("1d20+5", [12], 17),
        ("D20 − 2", [12], 10),
        ("+5", [12], 17),
        *((typed, [1, 4, 4, 6], 14) for typed in ("4d6kh3", "4D6KH3", "4d6 kh3", "4d6dl1", "4d6pl1")),
        *((typed, [1, 4, 4, 6], 14) for typed in ("4d6k3", "4d6d1", "4d6 k3", "4d6 d1", "4d6dl", "4d6k>1")),
        ("4d6dh1", [1, 4, 4, 6], 9),
        ("4d6kh1kl1", [1, 4, 4, 6], 7),
        ("4d6p4", [1, 4, 4, 6], 7),
        ("4d6mi2", [1, 4, 4, 6], 16),
        ("4d6ma5", [1, 4, 4, 6], 14),
        ("4d6ro1k3", [1, 4, 4, 6, 5], 15),
        ("2d6ro1", [1, 3, 1], 4),
        ("1d6ro1ro2", [1, 2], 2),
        ("2d6rr<3", [1, 3, 2, 5], 8),
        ("2d6!", [6, 1, 6, 2], 15),
        ("2d6e>4", [5, 1, 2], 8),
        ("2d6ra6", [6, 6, 6], 18),
        ("5d10cs>=7", [7, 6, 10, 1, 8], 3),
        ("2d6[fire] + 1d4*2", [3, 4, 2], 11),
        ("1d8*1.5", [5], 7),
        ("1d6/2 + 1d6/2", [3, 3], 3),
        ("10-1d4-1", [2], 7),
        ("-1d4+10", [2], 8),
        ("1d20 + 2 d6", [10, 1, 2], 13),
        ("(1d20+5, 1d20+3)kh1", [10, 14], 17),
        ("1d20+5 >= 15", [10], 1),
        ("(2d6)>7", [3, 4], 0),
        ("1d8 slashing + 1d6 fire + 3", [5, 2], 10),
        ("1d8 slashing+1d6 fire+3", [5, 2], 10),
        ("1d8 (slashing) + d6 cold iron - 1 weak", [5, 2], 6),
        ("(2d6 fire + 2 rage) / 2", [5, 2], 4),
        ("1d8 🔥 + 2", [5], 7),
        *(
            (typed, [4, 15], 20)
            for typed in (
                *("1d20+5 adv", "1d20 adv + 5", "adv d20+5", "+5 ADV", "1d20+5 to hit with advantage"),
                *("1d20+5 (advantage)", "2d20kh1+5 advantage", "1d20+5 adv # Stealth"),
            )
        ),
        ("adv", [4, 15], 15),
        ("1d20+1d4 dis", [15, 4, 2], 6),
        *(
            (f"1d20 {words}", [4, 15], 4)
            for words in ("adv dis", "no advantage", "# adv", "[adv]", "advance")
        ),
        ("2d20kl", [15, 3], 3),
        ("1d6!", [6, 2], 8),
        ("2d6 x 10", [1, 2], 30),
        ("(1d8+2)/2", [5], 3),
        ("d%", [], 100),
        ("d%", [1], 1),
        ("1000d6kh500", [], 3000),
    ],
)
def test_the_notation_that_players_know(faces, typed, dice, total):
    faces += dice
    assert totals(typed) == [total]


@pytest.mark.parametrize(
    ("typed", "dice", "expected"),
    [
        ("2#d20", [7, 12], [7, 12]),
        ("4 d20 +3", [1, 2, 3, 4], [4, 5, 6, 7]),
        ("2 4d6k3", [1, 2, 3, 4, 6, 5, 4, 3], [9, 15]),
        ("2#+5 adv", [1, 2, 9, 3], [7, 14]),
        ("1d20+11/+6", [10, 3], [21, 9]),
        ("+11/+6/+1 longsword", [10, 3, 5], [21, 9, 6]),
        ("1d20-1/-6", [10, 10], [9, 4]),
        ("1d20 + 11 / +6 + 2", [10, 3], [23, 11]),
        ("2#1d20+6/+1", [1, 2, 3, 4], [7, 3, 9, 5]),
    ],
)
def test_separate_rolls_have_a_total_each(faces, typed, dice, expected):
    faces += dice
    assert totals(typed) == expected


@pytest.mark.parametrize(
    "words",
    ["to hit", "3rd attack", "🔥", "vs AC 15", "DC15", "a goblin", "(Stealth)", "hit - 2nd try", "half-orc"],
)
def test_words_after_the_dice_are_a_comment(faces, words):
    assert shown(f"1d4+1 {words}") == f"{words}: 1d4 (**4**) + 1 = **5**"


@pytest.mark.parametrize(
    "words", ["damage", "dhampir", "kobold", "electric", "roll", "plate", "dl's", "mind"]
)
def test_a_word_is_not_taken_for_an_operation(faces, words):
    assert shown(f"2d4 {words}") == f"{words}: 2d4 (**4**, **4**) = **8**"


@pytest.mark.parametrize("mark", [" ! ", " !", " # ", "#"])
def test_nothing_in_a_marked_comment_is_rolled(faces, mark):
    assert shown(f"1d10{mark}note + 1d6 adv") == "note + 1d6 adv: 1d10 (**10**) = **10**"


@pytest.mark.parametrize(
    ("words", "missed"),
    [
        ("Sneak attack d6", "d6"),
        ("to hit, 1d8+3 damage", "1d8+3"),
        ("with my +1 sword", "+1"),
        ("dex + prof", "+ prof"),
        ("crit x2", "x2"),
        ("plus 5", "plus 5"),
    ],
)
def test_dice_and_bonuses_in_a_comment_are_said_not_to_count(faces, words, missed):
    assert shown(f"1d4 {words}").endswith(f"= **4**\n-# Read as a comment, and not counted: “{missed}”.")


@pytest.mark.parametrize(
    ("typed", "dice", "working"),
    [
        ("4d6k3", [2, 3, 4, 5], "4d6k3 (~~2~~, 3, 4, 5) = **12**"),
        ("1d20+5 adv", [4, 15], "2d20kh1 (~~4~~, 15) + 5 = **20**"),
        ("1d6ro1!", [1, 6, 2], "1d6ro1! (1→**6**!, 2) = **8**"),
        ("(2d6k1, 5)k1", [2, 3], "(~~2d6k1 (2, 3)~~, 5)k1 = **5**"),
        ("1d8 slashing + 1d6 fire", [5, 2], r"1d8 (5) \[slashing\] + 1d6 (2) \[fire\] = **7**"),
        ("1d20+4/-1 axe", [5, 2], "axe:\n1d20 (5) + 4 = **9**\n1d20 (2) − 1 = **1**"),
    ],
)
def test_the_working_shows_every_die(faces, typed, dice, working):
    faces += dice
    assert shown(typed) == working


def test_labels_and_comments_are_plain_text(faces):
    assert shown("2d6[**Fire** <@1>]*2 @everyone") == (
        "@\u200beveryone: 2d6 (**6**, **6**) \\[\\*\\*Fire\\*\\* \\<@\u200b1\\>\\] × 2 = **24**"
    )


def test_every_total_is_shown_when_the_dice_do_not_fit(faces):
    text = shown("20#50d6[" + "*" * 90 + "] a" + "*" * 90)
    assert text.count("**300**") == 20 and width(text) <= 1960


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1001d6", "1,000 dice"),
        ("600d6+600d6", "1,000 dice"),
        ("1d1e1", "1,000 dice"),
        ("1d6rr<7", "1,000 dice"),
        ("1d" + "9" * 50, "6 digits"),
        ("1+" * 100 + "1", "200 characters"),
        ("(" * 90 + "1" + ")" * 90, "10 deep"),
        ("-" * 190 + "1", "10 deep"),
        ("1d6/0", "zero"),
        ("1d0", "0-sided"),
        ("1d20 + d", "cannot read"),
        ("1d20 + str", "cannot read"),
        ("1d20 1d6", "cannot read"),
        ("4d6 r1", "cannot read"),
        ("3d6!!", "cannot read"),
        ("", "cannot read"),
        ("1d20 d6", "drop every die"),
        ("1d20 kh", "1d20 adv"),
        ("1d20+5 kh", "cannot read"),
        ("2d6 adv", "single d20"),
        ("5d10>7", "5d10cs>"),
        ("21#d20", "1 to 20"),
        ("0#d20", "1 to 20"),
        ("11#d20+6/+1", "1 to 20"),
        ("20#51d6", "1,000 dice"),
        ("1d20+6/+1+2/+2/+2", "same number"),
        ("999999*999999*999999", "15 digits"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_huge_endless_or_unclear_is_refused(typed, cause):
    with pytest.raises(RuleError, match=cause):
        totals(typed)


def test_the_longest_sum_is_rolled():
    assert totals("+".join("1" * 100)) == [100]


def test_the_deepest_brackets_are_rolled():
    assert shown("(1+" * 10 + "1" + ")" * 10).endswith("= **11**")


PIECES = [*"0123()+-*/%,.<>! d", "d6", "kh", "p", "rr", "ro", "ra", "e", "mi", "ma", "[a]", "999"]
PIECES += ["#", "k", "cs", " adv", " fire", "d20", "/+", "x", "h", "٣"]


@given(st.lists(st.sampled_from(PIECES), max_size=15).map("".join))
def test_anything_gives_a_total_or_a_refusal(typed):
    with suppress(RuleError):
        assert "= **" in shown(typed)
