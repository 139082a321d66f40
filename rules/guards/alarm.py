"""The alarm, which turns guards into pursuers."""

from collections.abc import Sequence

from rules.cast import enter
from rules.chase.actions import LineUp, start_chase
from rules.chase.pursuit import Pursuit, Side
from rules.chase.score import ScoreChase
from rules.guards.events import AlarmRaised
from rules.guards.garrison import Garrison, sheet_of
from rules.guards.roster import Guard
from rules.play import Play
from rules.settings import Toggle

ALARM_AT_ONCE = Toggle("alarm_at_once", False, "Guards who notice a sneak give chase without the GM's word.")


def responders(garrison: Garrison) -> list[Guard]:
    """Who answers when no place is named: the alerted, or else those near the party, or else all awake."""
    on_duty = [guard for guard in garrison.roster.guards if guard.name in garrison.posts]
    return (
        [guard for guard in on_duty if guard.name in garrison.alerted]
        or (garrison.guards_at(garrison.latest) if garrison.latest else [])
        or [guard for guard in on_duty if not garrison.posts[guard.name].asleep]
    )


def raise_alarm(play: Play, garrison: Garrison, guards: Sequence[Guard], lead: int | None = None) -> None:
    """Set guards on the party, or add them to the pursuers of a chase that is under way."""
    play.emit(AlarmRaised())
    for guard in guards:
        pursuer = enter(play, sheet_of(guard), count=guard.count, side=Side.PURSUING)
        garrison.roused[pursuer.id] = guard.name
    garrison.alerted = []
    garrison.take_posts(play)
    if not play.scene.layer(Pursuit):
        start_chase(play, ScoreChase(), LineUp(Side.FLEEING, lead))


def react_to_noise(play: Play, garrison: Garrison) -> None:
    """Raise the alarm for the GM, at a table that wants that, if anyone has been noticed."""
    if ALARM_AT_ONCE.of(play.scene) and any(name in garrison.posts for name in garrison.alerted):
        raise_alarm(play, garrison, responders(garrison))
