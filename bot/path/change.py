"""A change to a channel, worked out but not yet committed."""

from collections.abc import Iterable

from msgspec import structs

from bot.path.table import Closed, Table
from bot.storage.database import Statement
from bot.storage.library import Library
from bot.storage.steps import Place, save_step
from bot.timers.timing import now, wound
from bot.ui.components import Screen
from rules.engine import Outcome, apply
from rules.events import Edited, Event, Learned
from rules.history import Taken
from rules.play import Action
from rules.scene import Scene
from rules.view import View, view


class Change:
    """Steps to add to a table's history, and the record and scene that they lead to.

    Attributes:
        events: What the last step brought about.
        answer: The user's reply, where that is not an account of the events.
        announce: The user's reply is for the whole channel.
    """

    def __init__(self, table: Table, by: int) -> None:
        self.table, self.by = table, by
        self.record = structs.replace(table.record, notice="", touched=now())
        self.before = self._scene = table.scene
        self.statements: list[Statement] = []
        self.events: list[Event] = []
        self.closed: Scene | None = None
        self.answer: Screen | str = ""
        self.redraw = self.announce = False
        self._view: View | None = None

    @property
    def scene(self) -> Scene:
        """The scene so far, or a refusal if there is none."""
        return self._scene or self.table.require_scene()

    @property
    def view(self) -> View:
        """The scene so far, as the channel sees it."""
        self._view = self._view or view(self.scene)
        return self._view

    def take(self, action: Action, by: int | None = None) -> None:
        """Add a step, as the change's own user unless another is given."""
        scene, user = self.scene, self.by if by is None else by
        self.extend([(Taken(user, action, scene.round), apply(scene, action, user, self.table.bot.dice))])

    def extend(self, steps: Iterable[tuple[Taken, Outcome]]) -> None:
        """Add steps that have been worked out."""
        for taken, outcome in steps:
            record = self.record
            place = Place(record.serial + 1, record.head or None, record.opening)
            self.statements.append(save_step(self.table.channel, place, taken, outcome, record.touched))
            self.record = structs.replace(record, head=place.serial, serial=place.serial, redo=())
            self._scene, self._view, self.events = outcome.scene, None, outcome.events
            self.closed = outcome.closed or self.closed
            self.redraw |= taken.action.for_gm or any(isinstance(event, Edited) for event in outcome.events)

    def open(self, scene: Scene) -> None:
        """Put a new scene in place of whatever is there. The next step is its first."""
        record = self.record
        self.record = structs.replace(record, opening=record.serial + 1, epoch=record.epoch + 1, told={})
        self._scene, self._view = scene, None
        self.restart_clock()

    def rewind(self, head: int, scene: Scene, opening: int) -> None:
        """Go back, or forward, to a stored step, dropping any that this change has added."""
        told = {user: min(count, scene.secret_count) for user, count in self.record.told.items()}
        self.record = structs.replace(self.record, head=head, opening=opening, told=told)
        self._scene, self._view, self.events, self.closed = scene, None, [], None
        self.statements.clear()
        self.redraw = True

    def restart_clock(self) -> None:
        """Time the wait from now."""
        self.record = structs.replace(self.record, clock=structs.replace(self.record.clock, turn=(0, None)))

    def repost(self) -> None:
        """Have the card posted anew, at the bottom of the channel."""
        self.record = self.record.superseding_card()

    async def _prepare(self) -> None:
        """Set the timer, and add the bonuses that players have given to their saved characters."""
        scene, table = self.scene, self.table
        clock = wound(self.record.clock, scene, self.view, self.record.touched, self.by)
        self.record = structs.replace(self.record, clock=clock)
        given = [event for event in self.events if isinstance(event, Learned)]
        if given and (own := scene.played_by(self.by)):
            bonuses = {event.stat.value: event.bonus for event in given if event.who == own.id}
            if bonuses:
                library = Library(table.bot.database, self.record.guild, self.by)
                self.statements += await library.remember(own.sheet, bonuses)

    async def commit(self, *others: "Change") -> None:
        """Store the steps, the record and the next reminder at once. The caller holds the locks."""
        changes = (self, *others)
        statements: list[Statement] = []
        for change in changes:
            await change._prepare()
            statements += (*change.statements, change.table.saving(change.record, change.scene))
        await self.table.bot.database.commit(statements)
        for change in changes:
            table = change.table
            table.adopt(change.record, change.scene)
            table.behind, table.fresh = True, change.view
            table.redraw |= change.redraw
            if change.closed:
                table.closed = Closed(change.closed, change.by)
