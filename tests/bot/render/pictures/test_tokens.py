import pytest

from bot.render.pictures.lettering import BODY, legible, measure, shorten
from bot.render.pictures.sketch import Role
from bot.render.pictures.tokens import deal, tag, trend


@pytest.mark.parametrize("name", ["Zoë", "Дмитрий", "Ἀχιλλεύς", "Nguyễn", "D'Artagnan", "Łukasz"])
def test_latin_greek_and_cyrillic_names_are_drawn(name):
    assert legible(name) == name


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [("Zoe\u0308", "Zoë"), ("🐉 Ann ❤️", "Ann"), ("𝓐𝓷𝓷", "Ann"), ("A\u200bnn\nLee", "Ann Lee")],
)
def test_a_decorated_name_is_drawn_plain(typed, drawn):
    assert legible(typed) == drawn


def test_a_name_that_the_font_lacks_gets_a_number_of_its_own():
    tokens = deal(["李小龍", "🐉", "Ann 李", "Bob"])
    assert tokens["Bob"].mark == "Bo"
    assert sorted(tokens[name].caption for name in ("李小龍", "🐉", "Ann 李")) == [
        "Runner 1",
        "Runner 2",
        "Runner 3",
    ]


def test_no_two_runners_share_a_mark():
    names = ["Ann", "Anselm", "1", "2", "李", *(f"Guard {n}" for n in range(1, 102))]
    assert len({token.mark for token in deal(names).values()}) == len(names)


def test_marks_do_not_change_when_runners_overtake():
    assert deal(["Ann", "Anselm", "李"]) == deal(["李", "Anselm", "Ann"])


def test_sides_and_trends_differ_in_shape_and_not_only_in_colour():
    assert len({tag("An", role).getchannel("A").tobytes() for role in Role}) == len(Role)
    assert trend(True).getchannel("A").tobytes() != trend(False).getchannel("A").tobytes()


def test_a_long_name_is_cut_to_its_room():
    short = shorten("Brother Anselm of the Seven Bells", BODY, 120)
    assert short.startswith("Brother")
    assert short.endswith("…")
    assert measure(short, BODY) <= 122
