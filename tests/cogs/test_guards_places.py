import pytest

from rules.core.names import mentioned
from rules.guards.layer import Guards
from tests.server import controls_of


@pytest.fixture
async def site(server):
    server.moments = True
    await server.gm.slash("guards start")
    for player, name in ((server.ann, "Ann"), (server.bob, "Bob")):
        await player.press("Join")
        await server.gm.slash("scene edit", who=name, sheet="hide +5, move silently +3")
    return server


async def tried(server):
    return [place for places in (await server.scene()).layer(Guards).tried.values() for place in places]


async def test_sneak_tells_that_player_alone_where_they_went_and_names_no_guard(site):
    await (await site.gm.press("GM screen")).pick("Next sneak is into: Gardens")
    told = (await site.ann.press("Sneak")).text
    assert told.count("crept up to **Gardens**") == 1
    assert "hydra" not in told and "noticed" not in told
    assert "Gardens" not in site.text() + (await site.bob.press("More…")).text


async def test_a_place_is_found_in_a_sentence(site):
    told = (await site.ann.slash("guards sneak", place="over the back wall into the garden")).text
    assert "crept up to **Gardens**" in told
    assert await tried(site) == ["Gardens"]


async def test_words_that_fit_two_places_are_asked_about_before_any_roll(site):
    asked = await site.ann.slash("guards sneak", place="gate")
    assert await tried(site) == []
    assert "crept up to **Rear gate**" in (await asked.pick("Rear gate")).text
    assert await tried(site) == ["Rear gate"]


async def test_words_that_fit_no_place_list_only_where_the_party_has_been(site):
    assert "nothing was rolled" in (await site.ann.slash("guards sneak", place="the moat")).text
    await site.bob.slash("guards sneak", place="kennel")
    (menu,) = controls_of((await site.ann.slash("guards sneak", place="the moat")).private)
    assert [option["label"] for option in menu["options"]] == ["Kennel"]


def test_the_fullest_name_in_a_sentence_wins():
    assert mentioned("in by the rear gate", ["Gate", "Rear gate", "Front gate"]) == ["Rear gate"]
