import pytest

from bot.importers.sheets.bestiary import BESTIARY
from rules.core.sheet import ABILITIES, SAVES, Stat, Trait, ability_modifier


@pytest.mark.parametrize("sheet", BESTIARY.values(), ids=BESTIARY)
def test_a_built_in_creature_lacks_nothing_that_a_chase_rolls(sheet):
    assert None not in (sheet.size, sheet.speed, sheet.hp, sheet.ac, sheet.touch, *map(sheet.listed, SAVES))
    assert set(sheet.abilities) == set(ABILITIES)


@pytest.mark.parametrize("sheet", BESTIARY.values(), ids=BESTIARY)
def test_its_grapple_is_base_attack_plus_strength_plus_size(sheet):
    strength = ability_modifier(sheet.abilities[Stat.STRENGTH])
    assert sheet.listed(Stat.GRAPPLE) == sheet.bab + strength + sheet.bulk.special


def test_rats_and_giant_spiders_are_at_home_in_a_sewer():
    at_home = {name for name, sheet in BESTIARY.items() if Trait.SEWER_DWELLER in sheet.traits}
    assert at_home == {"rat", "dire rat", "giant spider"}
