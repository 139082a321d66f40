import json

import pytest

from rules.guards.example import EXAMPLE
from rules.guards.layer import Guards
from tests.server import controls_of, text_of

FILE = (
    "manor.csv",
    b"Guard;Day;Night;Count;Listen\nOld watchmen;Attic (asleep);Orangery;2\nZed;;Orangery;;7",
)
BONUSES = {"hide": "+5", "move silently": "3"}


async def roster_of(server):
    return (await server.scene()).layer(Guards).roster


async def test_start_needs_no_options_and_the_example_guards_have_their_creatures_numbers(server):
    started = await server.gm.slash("guards start")
    assert {"Sneak", "Join"} <= set(server.labels())
    assert "22:00" in server.text()
    assert "Guardian hydra** · Spot +6, Listen +6" in (await started.press("Roster")).text
    assert all(guard.sheet for guard in (await roster_of(server)).guards)


async def test_a_sneak_is_one_tap_and_only_the_gm_learns_how_it_went(server):
    await server.gm.slash("guards start", file=FILE)
    await (await server.gm.press("GM screen")).pick("Next sneak is into: Orangery")
    for purpose, face in {"Hide": 10, "Move Silently": 10, "Zed listen": 7}.items():
        server.dice.always(purpose, face)
    server.dice.otherwise = lambda throw: 1
    await (await server.ann.press("Sneak")).submit(BONUSES)
    assert "is sneaking" in server.line("Ann")
    screen = (await server.gm.press("GM screen")).text
    assert "Hide 10 +5 = 15 · Move Silently 10 +3 = 13 · **Orangery: noticed by Zed**" in screen


async def test_an_alarm_starts_a_chase_with_those_guards(server):
    await server.gm.slash("guards start", file=FILE)
    await server.ann.press("Join")
    assert "Orangery: " in (await server.gm.slash("guards sneak", place="orangery")).text
    await server.gm.slash("guards alarm", lead=60)
    assert "flees" in server.line("Ann")
    assert "×2 · 60 ft" in server.line("Old watchmen")
    assert "Run" in server.labels() and "Sneak" not in server.labels()


async def test_nothing_that_a_player_sees_names_a_guard_or_a_place(server):
    await server.gm.slash("guards start")
    ann, seen = server.ann, []
    await (await ann.slash("guards sneak", place="gate")).submit({**BONUSES, "place": "gate"})
    await server.gm.slash("guards sneak", place="Gardens")
    await server.gm.slash("guards time", at="+1h")
    for command, options in [
        ("guards sneak", {"place": "tower"}),
        ("guards sneak", {"place": "nowhere"}),
        ("guards sneak", {}),
        ("guards where", {}),
        ("guards where", {"place": "x"}),
        ("guards alarm", {"place": "x"}),
        ("guards time", {}),
        ("guards time", {"at": "+1h"}),
        ("guards roster", {}),
        ("guards start", {}),
        ("guards template", {}),
        ("rules", {"rule": "Guard rosters"}),
    ]:
        seen.append((await ann.slash(command, **options)).private)
    more = await ann.press("More…")
    seen += [more.private, (await ann.press("GM screen")).private, *server.messages()]
    said = [f"{text_of(message)} {json.dumps(controls_of(message))}" for message in seen]
    said += [(await file.read()).decode() for message in seen for file in message.attachments]
    said.append((await more.press("Every roll")).text)
    for command in ("sneak", "where", "alarm"):
        said += await ann.suggest(f"guards {command}", "place")
    said += await ann.suggest("guards sneak", "who")
    secrets = [*EXAMPLE.places, *(guard.name for guard in EXAMPLE.guards), "noticed"]
    assert [secret for secret in secrets if secret in "\n".join(said)] == []
    assert await server.gm.suggest("guards sneak", "place", "gate") == ["Front gate", "Rear gate"]


async def test_the_gm_moves_the_clock_and_asks_who_is_where(server):
    await server.gm.slash("guards start", at="5pm")
    assert "**Gardens**: Guard dogs" in (await server.gm.slash("guards where", place="dogs")).text
    assert "**Kennel**: Guard dogs" in (await server.gm.slash("guards time", at="11pm")).text
    await server.gm.slash("guards time", at="+90m")
    assert "Day 2, **00:30**" in server.text()
    first = (await server.gm.slash("guards where")).text
    await server.restart()
    assert (await server.gm.slash("guards where")).text == first


async def test_guards_alone_nag_nobody(server):
    await server.gm.slash("guards start")
    await server.gm.slash("scene timer", close="1 min")
    await server.ann.press("Join")
    count = len(server.messages())
    await server.wait(3600)
    assert len(server.messages()) == count
    assert "Round 1" in server.text() and "Next round" not in server.text()


async def test_an_edit_with_a_mistake_is_kept_to_be_mended(server):
    roster = await (await server.gm.slash("guards start")).press("Roster")
    typed = "Guard | Day | Night\nBo | Yard | every hour: Yard (1-2), Roof (4)"
    refused = await (await roster.press("Edit")).submit({"roster": typed})
    assert "Row 2, Night: A roll of 3 gives no place" in refused.text
    assert len((await roster_of(server)).guards) == 6
    again = await refused.press("Mend it")
    assert again.form["components"][0]["component"]["value"] == typed
    assert "no such creature" in (await again.submit({"roster": typed.replace("(4)", "(3)")})).text
    assert (await roster_of(server)).places == ["Yard", "Roof"]


@pytest.mark.parametrize("source", ["template", "download"])
async def test_a_file_that_we_give_can_be_uploaded(server, source):
    screen = await server.gm.slash("guards start", file=FILE)
    given = await (server.gm.slash("guards template") if source == "template" else screen.press("Download"))
    data = await given.private.attachments[0].read()
    shown = await server.gm.slash("guards roster", file=("roster.csv", data))
    assert ("**Doormen** ×2" if source == "template" else "**Old watchmen** ×2 · Spot +2") in shown.text


async def test_a_wrong_file_opens_nothing(server):
    assert "Row 2" in (await server.gm.slash("guards start", file=("r.csv", b"Guard,Day\n,Yard"))).text
    assert "as CSV" in (await server.gm.slash("guards start", file=("r.xlsx", b"PK\3\4"))).text
    assert await server.scene() is None


async def test_the_largest_roster_fits_every_message(server):
    rows = (f"{'*G' * 28} {n},{'_p' * 28} {n},{'_q' * 29}" for n in range(50))
    shown = await server.gm.slash(
        "guards start", file=("r.csv", "\n".join(("Guard,Day,Night", *rows)).encode())
    )
    assert "too long for a form" in (await shown.press("Edit")).text
    await server.ann.press("Join")
    assert "42 more" in (await server.gm.slash("guards sneak", place="_q" * 29)).text
    assert (await server.gm.slash("guards where")).labels[0].startswith("Page 2")
    assert (await server.gm.press("GM screen")).text
    await server.gm.slash("guards alarm")
    assert len((await server.scene()).cast) == 51
