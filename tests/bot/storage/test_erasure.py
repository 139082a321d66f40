import sqlite3
from contextlib import closing

from msgspec import msgpack

from bot.storage.channels import RECORDS
from bot.storage.database import Database
from bot.storage.erasure import _erasure
from bot.storage.redaction import Redaction, Traces
from bot.storage.steps import load_scene, steps_back
from rules.core.validation import validate
from tests.bot.storage.test_format_1 import unpack

ANN, ALIAS = 7000, -1


def redacted(data, mine, others=()):
    traces = Traces(ANN)
    traces.see([{"id": 1, "name": mine, "sheet": {"name": mine}, "player": ANN}])
    traces.see([{"id": 2, "name": name, "sheet": {"name": name}} for name in others])
    return Redaction(traces, ALIAS).of(data)


def test_a_name_is_erased_as_others_typed_it_and_like_names_stay():
    typed = {"who": "zoe", "names": "Vex, quil, Zoë Quill Junior", "cart": "Zoë Quill's horse"}
    assert redacted(typed | {"who": "ZOË QUILL"}, "Zoë Quill", ["Vex", "Zoë Quill Junior"]) == {
        "who": "Erased 1",
        "names": "Vex, quil, Zoë Quill Junior",  # "quil" could be either of them
        "cart": "Erased 1's horse",
    }
    assert redacted(typed, "Zoë Quill", ["Vex"])["who"] == "Erased 1"


def test_a_name_that_is_also_a_word_of_the_rules_is_erased_only_as_a_name():
    data = {"key": "run", "who": "Run", "roster": [{"name": "Run"}], "gms": [ANN, 5], "told": {ANN: 2}}
    assert redacted(data, "Run", ["Erased 1"]) == data | {
        "who": "Erased 2",
        "gms": [5, ALIAS],
        "told": {ALIAS: 2},
    }


async def test_the_players_of_release_1_can_be_erased_and_their_scenes_still_open(tmp_path):
    path = unpack(tmp_path / "old.sqlite3")
    await (await Database.open(path)).close()
    with closing(sqlite3.connect(path)) as raw:
        sql = "SELECT channel, max(user), record FROM steps JOIN channels ON id = channel GROUP BY channel"
        played = [row for row in raw.execute(sql) if row[1] > 2**32]
    assert played
    database = await Database.open(path)
    try:
        for channel, user, stored in played:
            statements, record, _ = await _erasure(path, channel, RECORDS.decode(stored), user, ALIAS)
            await database.commit(statements)
            steps = await steps_back(database, channel, record.head, opening=0)
            assert ALIAS in {step.taken.by for step in steps}
            scenes = [(await load_scene(database, channel, step.place.serial))[0] for step in steps]
            validate(scenes[-1])
            assert msgpack.encode(user) not in msgpack.encode([scenes, steps, record])
    finally:
        await database.close()
