"""Whatever is changed in a scene file, it is refused or it can be played."""

import json
from contextlib import suppress
from random import Random

import pytest
from msgspec import Struct, structs
from msgspec.json import encode

from bot.importers.scenes.files import from_file, to_file
from bot.importers.scenes.packing import FIRST_STEP, packed, unpacked
from bot.render.cards.card import card_embed, card_rows
from bot.render.cards.screens import gm_screen
from bot.render.pictures.painting import paint
from bot.render.pictures.sketching import sketch_of
from rules import Join, LineUp, NextRound, RuleError, Sheet, StartScoreChase, StartSpeedChase, apply
from rules.chase.rulings import ConfirmSpell, Reposition
from rules.combat.layer import StartFight
from rules.combat.roofs import RoofPlan
from rules.core.sides import Side
from rules.guards.example import EXAMPLE
from rules.guards.layer import StartGuards
from rules.hazards.crowd.actions import SetCrowd
from rules.hazards.fire.actions import StartFire
from rules.hazards.sewer.actions import StartSewer
from rules.vehicles.actions import Crew, StartCart
from rules.view import view, viewer_for
from tests.kit import GM, Game
from tests.rules.vehicles.setups import HORSE

ODD_NUMBERS = (-1_000_000, -1, 0, 7, 99, 1_000_000)


def spell_out(value, data):
    """Write in the defaults that a file leaves out."""
    if isinstance(value, Struct) and isinstance(data, dict):
        for field in structs.fields(value):
            part = getattr(value, field.name)
            spell_out(part, data.setdefault(field.encode_name, json.loads(encode(part))))
    elif isinstance(value, dict):
        for part, written in zip(value.values(), data.values(), strict=True):
            spell_out(part, written)
    elif isinstance(value, list | tuple):
        for part, written in zip(value, data, strict=True):
            spell_out(part, written)


def file_of(start, *actions):
    game = Game(start, gm_closes=True)
    game.add("Dog", side="pursuing")
    for action in actions:
        game.do(action)
    scene = packed(game.scene)
    file = json.loads(to_file("Heist", scene))
    spell_out(scene, file["scene"])
    return json.dumps(file)


FILES = {
    "roofs": file_of(
        StartSpeedChase(LineUp(), "rooftops"), NextRound(), Reposition("Dog", gap=0), StartFight()
    ),
    "market": file_of(
        StartSpeedChase(LineUp(), "marketplace"), SetCrowd(), ConfirmSpell("wall", targets="The thief")
    ),
    "wagon": file_of(
        StartScoreChase(), StartCart(HORSE, crew=Crew(side=Side.PURSUING)), StartFire(), StartSewer()
    ),
    "duel": file_of(StartFight(roofs=RoofPlan()), StartGuards(EXAMPLE)),
}


def changes(data):
    """Each place in some JSON, with a value to put there."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, dict | list):
            yield data, key, type(value)()
            yield from changes(value)
        elif value is None or type(value) is int:
            yield from ((data, key, number) for number in ODD_NUMBERS)
        else:
            yield data, key, not value if isinstance(value, bool) else None


def plays_or_is_refused(file, holder, key, value):
    was, holder[key] = holder[key], value
    try:
        scene = from_file(json.dumps(file).encode())
    except RuleError:
        return False
    finally:
        holder[key] = was
    scene = apply(unpacked(scene, b"dice", GM), FIRST_STEP, GM).scene
    if sketch := sketch_of(view(scene)):
        paint(sketch)
    for action, by in ((Join(Sheet("Ann")), 100), (NextRound(), GM), (NextRound(), GM)):
        assert len(card_embed(view(scene))) <= 6000
        card_rows(view(scene), "")
        gm_screen(scene, view(scene, viewer_for(scene, GM)), "", 0, 0)
        with suppress(RuleError):
            scene = apply(scene, action, by).scene
    return True


@pytest.mark.parametrize("name", FILES)
def test_a_changed_file_is_refused_or_plays(name):
    file = json.loads(FILES[name])
    some = Random(name).sample(list(changes(file["scene"])), 60)
    assert {plays_or_is_refused(file, *change) for change in some} == {True, False}


def test_a_building_of_a_million_storeys_is_refused():
    file = json.loads(FILES["roofs"])
    file["scene"]["layers"][0]["route"]["alleys"][0]["near"]["storeys"] = 1_000_000
    with pytest.raises(RuleError, match="1000000 is out of range for storeys"):
        from_file(json.dumps(file).encode())
