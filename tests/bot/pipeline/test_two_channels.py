"""Whatever is done in two channels, everyone is in one place, and keeps their own dice and wounds."""

import asyncio
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from bot.storage.steps import steps_back
from rules.core.events import Rolled
from tests.server import running

NAMES = ("Ann", "Bob", "Cy")
names, channels = st.sampled_from(NAMES), st.sampled_from((0, 1))


class TwoChannels(RuleBasedStateMachine):
    """A chase after a squad in each channel. A player acts wherever their character is."""

    def __init__(self):
        super().__init__()
        self.loop, self.stack = asyncio.new_event_loop(), AsyncExitStack()
        self.run = self.loop.run_until_complete
        self.run(self._open())

    async def _open(self):
        folder = self.stack.enter_context(TemporaryDirectory())
        self.stack.enter_context(patch("bot.pipeline.change.token_bytes", Random(0).randbytes))
        self.server = server = await self.stack.enter_async_context(running(Path(folder, "bot.sqlite3")))
        self.channels = (server.channel, server.guild.create_text_channel("other"))
        for channel in self.channels:
            gm = server.gm.at(channel)
            await gm.slash("chase start", quarry="Vex", lead=30)
            await gm.slash("scene settings", setting="pictures", value="off")
            await gm.slash("scene add", name="Thug", count=3)
        self.floors = [(await self._table(at)).record.head for at in (0, 1)]

    def teardown(self):
        self.run(self.stack.aclose())
        self.loop.close()

    async def _table(self, at):
        return await self.server.env.bot.channels.get(self.channels[at].id)

    def scenes(self):
        return [self.run(self._table(at)).scene for at in (0, 1)]

    def places(self, name):
        return [at for at, scene in enumerate(self.scenes()) if scene.called(name)]

    def whereabouts(self):
        return {name: len(self.places(name)) for name in NAMES}

    def user(self, name, at=None):
        """The player, in their character's channel. One who has never joined has a channel by their name."""
        at = next(iter(self.places(name)), NAMES.index(name) % 2) if at is None else at
        return getattr(self.server, name.lower()).at(self.channels[at])

    def gm(self, at):
        return self.server.gm.at(self.channels[at])

    def slash(self, user, command, **options):
        answer = self.run(user.slash(command, **options))
        assert "went wrong" not in answer.text
        return answer

    def belongings(self):
        """Each player's wounds, and each die of theirs by round and purpose."""
        wounds, dice = {}, {}
        for at in 0, 1:
            state = self.run(self._table(at))
            players = {who: c.name for who, c in state.scene.cast.items() if c.player}
            wounds |= {name: state.scene.cast[who].damage for who, name in players.items()}
            for step in self.run(steps_back(state.database, state.channel, state.record.head, opening=0)):
                for event in step.events:
                    if isinstance(event, Rolled) and event.purpose == "chase" and event.who in players:
                        dice[players[event.who], at, step.taken.round] = event.die
        return wounds, dice

    def replaying(self, doing):
        """Do something that takes past steps again, and see that it changes nothing of anyone's."""
        (wounds, dice), places = self.belongings(), [self.places(name) for name in NAMES]
        assert "went wrong" not in self.run(doing).text
        wounds_now, dice_now = self.belongings()
        assert [self.places(name) for name in NAMES] == places
        assert wounds_now == wounds
        assert {key: die for key, die in dice.items() if dice_now.get(key, die) != die} == {}

    @rule(name=names)
    def act(self, name):
        if self.may_join(name):
            self.slash(self.user(name), "chase run")

    @rule(name=names)
    def tackle(self, name):
        for at in self.places(name):
            self.slash(self.gm(at), "scene edit", who=name, gap=0)
            self.slash(self.gm(at), "chase maneuver", who=name, target="Thug", roll=20, chase_roll=12)

    def may_join(self, name):
        """Nothing stops a player from joining two scenes, but these three never mean to."""
        at = NAMES.index(name) % 2
        left = any(a.character.name == name and not a.moved_to for a in self.scenes()[1 - at].absent)
        return self.places(name) or not left

    @rule(name=names)
    def join(self, name):
        if self.may_join(name):
            self.slash(self.user(name, NAMES.index(name) % 2), "chase join")

    @rule(name=names)
    def leave_and_come_back(self, name):
        for at in self.places(name):
            before = self.scenes()[at]
            self.slash(self.user(name, at), "scene remove")
            self.slash(self.user(name, at), "chase join")
            if back := self.scenes()[at].called(name):
                assert (back.id, back.damage) == (before.find(name).id, before.find(name).damage)

    @rule(name=names, points=st.integers(1, 9))
    def hurt(self, name, points):
        for at in self.places(name):
            self.slash(self.gm(at), "hp", who=name, damage=points)

    @rule(at=channels)
    def next_round(self, at):
        self.slash(self.gm(at), "scene next")

    @rule(name=names)
    def move(self, name):
        for at in self.places(name):
            if not self.scenes()[1 - at].over:
                before = self.whereabouts(), self.belongings()[0]
                self.slash(self.gm(at), "scene move", who=name, to=self.channels[1 - at])
                assert (self.whereabouts(), self.belongings()[0]) == before

    @rule(at=channels, command=st.sampled_from(("scene undo", "scene redo")))
    def rewind(self, at, command):
        state = self.run(self._table(at))
        if command == "scene redo" or state.record.head > self.floors[at]:
            before, others = self.whereabouts(), self.scenes()[1 - at]
            self.slash(self.gm(at), command)
            if self.scenes()[1 - at] != others:  # It was a move, so nobody has joined or left.
                assert self.whereabouts() == before

    @rule(name=names)
    def undo_one(self, name):
        for at in self.places(name):
            self.replaying(self.gm(at).slash("scene undo", who=name))

    @rule(name=names, bonus=st.sampled_from((-9, 19)))
    def give_a_bonus(self, name, bonus):
        for at in self.places(name):
            form = self.run(self.run(self.user(name, at).press("More…")).press("Bonuses"))
            self.replaying(form.submit({"others": f"grapple {bonus:+}"}))

    @rule()
    def restart(self):
        before = self.scenes()
        self.run(self.server.restart())
        assert self.scenes() == before

    @invariant()
    def nobody_is_in_two_places_or_moved_to_nowhere(self):
        scenes = self.scenes()
        for name in NAMES:
            absences = [a for scene in scenes for a in scene.absent if a.character.name == name]
            on_the_way = bool(absences) and all(absence.moved_to for absence in absences)
            assert len(self.places(name)) in ((1,) if on_the_way else (0, 1))


TestTwoChannels = TwoChannels.TestCase
TestTwoChannels.settings = settings(settings(), max_examples=25, stateful_step_count=40)
