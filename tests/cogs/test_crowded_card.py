"""What a card gives up to fit a phone, and where that can still be found."""

import pytest
from discord import ButtonStyle

from rules.core.sheet import Stat
from tests.server import controls_of


@pytest.fixture
async def table(server):
    """Five players chase Vex through a burning building, and all choke in round 1."""
    server.players = server.ann, server.bob, server.cy, server.dee, server.member("Eve")
    for purpose, face in (("smoke", 2), ("chase", 10), ("debris falls", 100), ("floor gives", 100)):
        server.dice.always(purpose, face)
    await server.gm.slash("chase start", quarry="Vex")
    await server.gm.slash("fire start")
    server.welcomes = [await player.press("Run") for player in server.players]
    await server.gm.press("Next round")
    return server


async def test_a_newcomer_who_enters_a_hazard_by_run_is_offered_the_bonus_form_once(table):
    assert all(welcome.labels == ["Give bonuses"] for welcome in table.welcomes)
    assert (await table.ann.press("Run")).private is None


async def test_a_crowded_card_keeps_every_gap_and_result_and_leaves_the_last_rounds_dice_to_more(table):
    assert all("60 ft" in table.line(player.name) for player in table.players)
    assert ("vs 15" in table.text(), table.text().count("(smoke)")) == (False, 1 + len(table.players))
    everyone = await (await table.ann.press("More…")).press("Everyone")
    assert everyone.text.count("smoke 2 +0? = 2 vs 15 ✗") == len(table.players)


async def test_whoever_has_just_acted_sees_their_sum(table):
    await table.ann.slash("chase maneuver", bonus=6, roll=15)
    assert "15✍ +6 = 21 vs 20 ✓" in table.text()


async def test_the_cards_own_button_opens_the_form_for_a_bonus_that_was_lacking(table):
    await (await table.ann.press("Bonuses")).submit({Stat.REFLEX: "13"})
    assert "damage" not in table.line("Ann")


async def test_a_way_out_of_trouble_stands_out_beside_run(table):
    await table.gm.slash("scene edit", who="Bob", condition="prone")
    blue = [c["label"] for c in controls_of(table.card()) if c["style"] == ButtonStyle.primary.value]
    assert blue == table.labels()[:2] == ["Run", "Stand up"]


async def test_a_save_that_fails_despite_its_sum_says_why(server):
    server.dice.always("smoke", 19)
    await server.gm.slash("fire start")
    await server.gm.slash("scene add", name="Clerk")
    await server.gm.slash("scene edit", who="Clerk", condition="unconscious")
    await server.gm.press("Next round")
    assert "smoke 19 +0 = 19 vs 15 ✗ (out cold)" in server.text()
