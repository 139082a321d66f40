import pytest

from rules.core.names import matching

PLACES = [
    "Gate",
    "Gates",
    "Front gate",
    "Rear gate",
    "Garden",
    "Rose garden",
    "Level 1",
    "Level -1",
    "The",
    "?",
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("GATES", ["Gates"]),
        ("the gardens", ["Garden"]),
        ("front", ["Front gate"]),
        ("gate, rear", ["Rear gate"]),
        ("level", ["Level 1", "Level -1"]),
        ("level -1.", ["Level -1"]),
        ("side gate", []),
        ("!", []),
    ],
)
def test_the_name_as_typed_beats_the_same_words_which_beat_some_of_them(typed, meant):
    assert matching(typed, PLACES) == meant
