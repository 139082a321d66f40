"""What is stored cannot change by accident."""

import re

import pytest
from msgspec import DecodeError, defstruct, field, inspect

from rules.core.events import Event
from rules.core.play import Action
from rules.core.sheet import Sheet
from rules.core.signals import Signal
from rules.registry import LAYERS
from rules.storage.blobs import VERSION
from rules.storage.codec import SCENES, SHEETS, kinds
from rules.storage.data import Kind
from scripts.schema import CODECS, SNAPSHOT, breaks, facts, schema

DAMAGE = ("damage", int, 0)


def test_the_snapshot_is_the_format_that_the_code_has():
    assert schema() == SNAPSHOT.read_text(encoding="utf-8").splitlines(), "Run: python -m scripts.schema"


def test_every_kind_of_value_is_in_the_snapshot():
    assert [codec.kind for codec in CODECS] == list(Kind)


@pytest.mark.parametrize(
    "family", [LAYERS, list(kinds(Action)), [kind for kind in kinds(Event) if not issubclass(kind, Signal)]]
)
def test_each_type_has_a_tag_of_its_own_that_is_not_its_class_name(family):
    tags = [kind.__struct_config__.tag for kind in family]
    assert [tag for tag in tags if not re.fullmatch(r"[a-z]+(-[a-z]+)*", tag)] == []
    assert len(set(tags)) == len(tags)


def shape(*fields, name="Character"):
    return facts("character", inspect.type_info(defstruct(name, fields)))


@pytest.mark.parametrize(
    "changed",
    [[("wounds", int, 0)], [("damage", int, 1)], [("damage", str, "")], [], [("age", int), DAMAGE]],
    ids=["a rename", "a new default", "a new type", "a removal", "a field with no default"],
)
def test_a_change_that_would_misread_old_data_needs_an_upgrade(changed):
    assert breaks(shape(DAMAGE), shape(*changed))


@pytest.mark.parametrize(
    "changed",
    [[DAMAGE, ("age", int, 0)], [("wounds", int, field(default=0, name="damage"))]],
    ids=["a field with a default", "a rename that keeps the stored name"],
)
def test_a_change_that_reads_old_data_the_same_needs_none(changed):
    assert breaks(shape(DAMAGE), shape(*changed, name="Creature")) == []


def test_a_blob_says_its_version_and_one_from_a_later_format_is_not_guessed_at():
    blob = SHEETS.encode(Sheet("Ann"))
    assert blob[:2] == bytes([0xC1, VERSION])
    with pytest.raises(DecodeError):
        SHEETS.decode(bytes([0xC1, VERSION + 1]) + blob[2:])


def test_an_old_blob_that_is_damaged_is_a_decode_error_and_no_crash():
    with pytest.raises(DecodeError):
        SCENES.decode(b"\x91\x01")
