"""Damaged input gives sheets that can be stored, or a refusal."""

import json
import random
import re

import msgspec
import pytest

from bot.importers.sheets.importer import read_sheets
from bot.importers.sheets.summary import sheet_lines
from rules.core.bounds import checked
from rules.core.errors import RuleError
from rules.core.sheet import Sheet
from tests.bot.importers.sheets import later_games, layouts

TEXTS = {"srd": layouts.SRD, "late": layouts.LATE, "paragraph": layouts.PARAGRAPH, "pf": layouts.PATHFINDER}
TEXTS |= layouts.TABLES | layouts.EXPORTS | later_games.FIFTH_BLOCKS | later_games.PF2E_BLOCKS
JUNK = [
    *"()[]{}<>|\t\n\v:;,-+/\"'\0²٣İſ",
    "9" * 5000,
    "\ud800",
    "&#xd800;",
    "CR 1",
    "  ",
    "--- --- ---\n",
    "",
]
VALUES = [None, True, -1, 10**30, 1e308, float("nan"), "", "x", "\ud800", [], [[]], {}, {"total": []}]
ROUNDS = 120


def outcome(data):
    try:
        readings = read_sheets(data)
    except RuleError as refusal:
        assert 0 < len(str(refusal)) < 300
        return
    for reading in readings:
        assert msgspec.json.decode(msgspec.json.encode(checked(reading.sheet)), type=Sheet) == reading.sheet
        assert sheet_lines(reading.sheet)


@pytest.mark.parametrize("name", TEXTS)
def test_damaged_text_never_crashes(name):
    dice = random.Random(name)
    for _ in range(ROUNDS):
        pieces = re.findall(r"\w+|\W", TEXTS[name])
        for _ in range(dice.randint(1, 8)):
            at = dice.randrange(len(pieces) + 1)
            pieces[at : at + dice.choice([0, 1, 1, 30])] = [dice.choice(dice.choice([JUNK, pieces]))]
        outcome("".join(pieces))


@pytest.mark.parametrize(
    "export",
    [
        layouts.MYTH_WEAVERS,
        {"system": layouts.FOUNDRY},
        later_games.BEYOND,
        later_games.FOUNDRY_5E,
        later_games.FOUNDRY_PF2E,
        later_games.MYTH_WEAVERS_5E,
        later_games.PATHBUILDER,
    ],
    ids=range(7),
)
def test_json_with_any_value_anywhere_never_crashes(export):
    dice = random.Random(1)
    for _ in range(3 * ROUNDS):
        node = damaged = json.loads(json.dumps(export))
        while True:
            key = dice.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (isinstance(node[key], dict | list) and node[key] and dice.random() < 0.8):
                break
            node = node[key]
        node[key] = dice.choice(VALUES)
        outcome(json.dumps(damaged))


def test_random_bytes_never_crash():
    dice = random.Random(2)
    for _ in range(ROUNDS):
        outcome(dice.choice([b"", b"\xff\xfe", b"{", b"<character>"]) + dice.randbytes(99))
