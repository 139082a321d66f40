import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.render.dice_notation import throw
from rules.core.errors import RuleError


@pytest.fixture
def faces(monkeypatch):
    """Script the library's dice."""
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
    assert throw(typed).total == total


@pytest.mark.parametrize("words", ["to hit", "3rd attack", "Sneak attack d6", "🔥"])
def test_words_after_the_dice_are_a_comment(faces, words):
    assert throw(f"1d4+1 {words}")[1:] == (5, words)


def test_labels_and_comments_are_plain_text(faces):
    working, _, comment = throw("2d6[**Fire** <@1>]*2 @everyone")
    assert working == "2d6 (**6**, **6**) \\[\\*\\*Fire\\*\\* \\<@\u200b1\\>\\] × 2"
    assert comment == "@\u200beveryone"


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
        ("1d20 adv", "2d20kh1"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_huge_endless_or_unclear_is_refused(typed, cause):
    with pytest.raises(RuleError, match=cause):
        throw(typed)


def test_the_longest_sum_is_rolled():
    assert throw("+".join("1" * 100)).total == 100


PIECES = [*"0123()+-*/%,.<>! d", "d6", "kh", "p", "rr", "ro", "ra", "e", "mi", "ma", "[a]", "999"]


@given(st.lists(st.sampled_from(PIECES), max_size=15).map("".join))
def test_anything_gives_a_total_or_a_refusal(typed):
    with suppress(RuleError):
        assert isinstance(throw(typed).total, int)
