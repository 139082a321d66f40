"""/fight: a fighter's turn, and the GM's calls."""

from enum import StrEnum
from typing import TypeAlias

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.client import HueAndCry
from bot.discord_io.reply import Interaction
from bot.pipeline.acting import act
from bot.pipeline.choosing import choose
from cogs.shared.cog import BotCog
from cogs.shared.command_factories import check_command, plain_command
from cogs.shared.options import (
    BONUS,
    ROLL,
    SAY,
    TOTAL,
    WHO,
    BonusGiven,
    Die,
    Feet,
    Name,
    OneOf,
    Total,
    Words,
)
from rules.chase.fighting import BreakContact
from rules.combat.events import Heading
from rules.combat.rulings import EndFight, PlaceFighter
from rules.core.choices import Entry
from rules.core.errors import RuleError
from rules.core.position import RIDGE

TARGET = "Whom. Your nearest foe by default."


class Way(StrEnum):
    """The ways to move, as a user picks them. Each has the name of its `Heading`."""

    TOWARD = "toward"
    AWAY = "away"
    UP = "from the edge"
    DOWN = "to the edge"


WayOption: TypeAlias = Transform[Way, OneOf(Way)]


class Hold(StrEnum):
    """What a grappler can do."""

    BREAK_FREE = "break free"
    LET_GO = "let go"
    DOWN = "wrestle to the edge"
    UP = "wrestle from the edge"
    TOWARD = "drag back"
    AWAY = "force on, or off a cart"

    @property
    def key(self) -> str:
        """The key of its offer."""
        return f"wrestle.{Heading[self.name]}" if self.name in Heading.__members__ else self.replace(" ", "-")


class FightCog(BotCog, commands.GroupCog, name="fight", description="Take your turn in a fight."):
    """The /fight commands."""

    @app_commands.command()
    @app_commands.describe(target=TARGET, who=WHO, say=SAY)
    async def attack(
        self,
        interaction: Interaction,
        target: Name | None = None,
        who: Name | None = None,
        say: Words | None = None,
    ) -> None:
        """Spend your turn on an attack or a spell, and see the scene's modifiers. The table rolls it."""
        await choose(interaction, "attack", who, Entry(say=say), target=target)

    @app_commands.command()
    @app_commands.describe(
        way="Toward by default.",
        feet="How far. More than your speed ends your turn.",
        target=TARGET,
        who=WHO,
        say=SAY,
    )
    async def move(
        self,
        interaction: Interaction,
        way: WayOption = Way.TOWARD,
        feet: Range[int, 1, 2000] | None = None,
        target: Name | None = None,
        who: Name | None = None,
        say: Words | None = None,
    ) -> None:
        """Move toward a foe or away, or up or down a roof."""
        if target and way in (Way.UP, Way.DOWN):
            raise RuleError("Only a move toward or away takes a target. Leave it out.")
        await choose(interaction, Heading[way.name], who, Entry(say=say, feet=feet), target=target)

    @app_commands.command()
    @app_commands.describe(
        target=TARGET,
        bonus="Your grapple bonus. The first one that you give is remembered.",
        roll="Your own d20 for the touch attack.",
        grapple_roll="Your own d20 for the grapple check.",
        total=TOTAL,
        who=WHO,
        say=SAY,
    )
    async def grapple(
        self,
        interaction: Interaction,
        target: Name | None = None,
        bonus: BonusGiven | None = None,
        roll: Die | None = None,
        grapple_roll: Die | None = None,
        total: Total | None = None,
        who: Name | None = None,
        say: Words | None = None,
    ) -> None:
        """Take hold of a foe, with a charging tackle if they are out of reach."""
        await choose(
            interaction,
            "tackle",
            who,
            Entry(roll, grapple_roll, None, bonus, say, total=total),
            target=target,
        )

    @app_commands.command()
    @app_commands.describe(target=TARGET, bonus=BONUS, roll=ROLL, total=TOTAL, who=WHO, say=SAY)
    async def rush(
        self,
        interaction: Interaction,
        target: Name | None = None,
        bonus: BonusGiven | None = None,
        roll: Die | None = None,
        total: Total | None = None,
        who: Name | None = None,
        say: Words | None = None,
    ) -> None:
        """Bull rush a foe: back along the street, toward the edge of a roof, or off a cart."""
        await choose(interaction, "rush", who, Entry(roll, bonus=bonus, say=say, total=total), target=target)

    @app_commands.command()
    @app_commands.describe(
        to="What to try. To break free by default.", bonus=BONUS, roll=ROLL, total=TOTAL, who=WHO, say=SAY
    )
    async def struggle(
        self,
        interaction: Interaction,
        to: Transform[Hold, OneOf(Hold)] = Hold.BREAK_FREE,
        bonus: BonusGiven | None = None,
        roll: Die | None = None,
        total: Total | None = None,
        who: Name | None = None,
        say: Words | None = None,
    ) -> None:
        """In a grapple: break free, let go, or move your opponent 5 ft."""
        await choose(interaction, to.key, who, Entry(roll, bonus=bonus, say=say, total=total))

    @app_commands.command()
    @app_commands.describe(back="Leap the other way.", bonus=BONUS, roll=ROLL, total=TOTAL, who=WHO, say=SAY)
    async def leap(
        self,
        interaction: Interaction,
        back: bool = False,
        bonus: BonusGiven | None = None,
        roll: Die | None = None,
        total: Total | None = None,
        who: Name | None = None,
        say: Words | None = None,
    ) -> None:
        """Jump to the next roof: after a foe who has left yours, or else away."""
        await choose(
            interaction,
            "next-roof.back" if back else "next-roof",
            who,
            Entry(roll, bonus=bonus, say=say, total=total),
        )

    @app_commands.command()
    @app_commands.describe(
        who="The fighter to move.",
        distance="Their feet from their nearest foe.",
        edge="Their feet from the edge. It puts one who fell back on the roof.",
    )
    async def place(
        self,
        interaction: Interaction,
        who: Name,
        distance: Feet | None = None,
        edge: Range[int, 0, RIDGE] | None = None,
    ) -> None:
        """GM: say where a fighter stands."""
        nothing = distance is None and edge is None
        answer = "Nothing changed: give distance or edge." if nothing else "They are in place."
        await act(interaction, PlaceFighter(who, distance, edge), answer=answer)

    @app_commands.command()
    @app_commands.describe(rounds="How long it holds each pursuer who reaches it. 1 by default.")
    async def barrier(self, interaction: Interaction, rounds: Range[int, 1, 100] = 1) -> None:
        """GM: rule that a barrier has broken contact. The chase resumes once the pursuers are through."""
        await act(interaction, BreakContact(rounds))

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: stop the fight. In a chase, quarry who are held are caught, and the rest run on."""
        await act(interaction, EndFight())

    delay = plain_command("delay", "delay", "Let the next in the order go first.")
    stand = check_command("stand", "stand", "Get up off the ground.")
    climb = check_command("climb", "climb", "Pull up from an eave, or climb between the roof and the street.")


async def setup(bot: HueAndCry) -> None:
    """Load the cog."""
    await bot.add_cog(FightCog(bot))
