"""Two scenes that differ only in one crossing being dangerous look the same until it is found out."""

import json

from rules.core.dice import fair
from tests.cogs.test_rooftop import at_an_alley
from tests.server import controls_of, running


async def whole(message):
    """Everything in a message: words, embeds, component ids, and each file with its alt text."""
    files = [(file.filename, file.description, await file.read()) for file in message.attachments]
    return message.content, [embed.to_dict() for embed in message.embeds], controls_of(message), files


class Witness:
    """Keeps all that the players are sent, after every step."""

    def __init__(self, server):
        self.server, self.seen = server, []

    async def note(self, answer=None):
        if answer and answer.user is not self.server.gm:
            self.seen.append(json.dumps(answer.form))
            self.seen.append(answer.private and await whole(answer.private))
        self.seen.append([await whole(message) for message in self.server.messages()])
        return answer

    async def look_everywhere(self, player):
        for label in self.server.labels():
            if label in ("Jump", "Makeshift", "Hook", "GM screen"):
                await self.note(await player.press(label))
        for label in ("Every roll", "Everyone", "Bonuses"):
            await self.note(await (await self.note(await player.press("More…"))).press(label))
        for command in ("chase odds", "scene recap", "scene show"):
            await self.note(await player.slash(command))
        for command, option in (("rooftop cross", "who"), ("chase maneuver", "target"), ("chase run", "who")):
            self.seen.append(await player.suggest(command, option))


async def play(database, crossing):
    """What players see before the crossing is put to a test that tells the two apart, and after."""
    async with running(database) as server:
        gm, ann, bob, witness = server.gm, server.ann, server.bob, Witness(server)
        server.dice.otherwise = lambda throw: fair(throw._replace(seed=b"the same"))
        await at_an_alley(server, crossing=crossing)
        await witness.look_everywhere(ann)
        # A total of 15 gets over either at a slow pace, once the form has had its bonus.
        server.dice.always("cross", 12)
        asked = await witness.note(await (await ann.press("Makeshift")).press("Slow"))
        await witness.note(await asked.submit({"balance": "3"}))
        assert "took the makeshift bridge" in server.text()
        await witness.look_everywhere(bob)
        await witness.note(await gm.press("Undo"))
        await witness.note(await gm.slash("scene redo"))
        await witness.note(await gm.press("Undo"))
        # A total of 1 breaks either at a fast pace, and a save of 2 fails on either.
        server.dice.always("catch hold", 2)
        await witness.note(await bob.slash("rooftop cross", pace="fast", bonus=0, roll=1))
        assert "brought the crossing down" in server.text()
        await witness.look_everywhere(bob)
        await witness.note(await gm.slash("scene undo"))
        await witness.note(await gm.press("Next round"))
        await witness.note(await gm.slash("scene undo"))
        before, witness.seen = witness.seen, []
        await witness.note(await bob.slash("rooftop cross", pace="slow", bonus=0, roll=12))
        return before, witness.seen, server.text()


async def test_players_cannot_tell_a_dangerous_crossing_from_a_makeshift_one_until_it_is_found_out(tmp_path):
    sound = await play(tmp_path / "sound.sqlite3", "makeshift")
    unsound = await play(tmp_path / "unsound.sqlite3", "dangerous")
    for ours, theirs in zip(sound[0], unsound[0], strict=True):
        assert ours == theirs
    assert b"PNG" in repr(sound[0]).encode()
    assert sound[1] != unsound[1]
    assert ("not sound" in sound[2], "not sound" in unsound[2]) == (False, True)
