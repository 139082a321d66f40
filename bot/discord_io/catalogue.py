"""The commands as the tree has them, for `/help` and the docs."""

from typing import TypeAlias

from discord import app_commands

from bot.discord_io.base_client import BaseClient

Command: TypeAlias = app_commands.Command[app_commands.Group, ..., None]

OTHERS = "others"
_ORDER = ("chase", "rooftop", "fight", "cart", "crowd", "fire", "sewer", "guards", "scene", "me", "npc")


def catalogue(tree: app_commands.CommandTree[BaseClient]) -> dict[str, tuple[str, list[Command]]]:
    """Each group's description and commands, by its name, and last the commands that stand alone."""
    top = tree.get_commands()
    groups = sorted(
        (group for group in top if isinstance(group, app_commands.Group)),
        key=lambda group: (_ORDER.index(group.name) if group.name in _ORDER else len(_ORDER), group.name),
    )
    found = {group.name: (group.description, list(group.walk_commands())) for group in groups}
    alone = [command for command in top if isinstance(command, app_commands.Command)]
    found[OTHERS] = ("Actions, calls, narration, checks, dice, hit points and help.", list(alone))
    return {
        name: (description, sorted((c for c in commands if isinstance(c, app_commands.Command)), key=_place))
        for name, (description, commands) in found.items()
    }


def commands_by_name(tree: app_commands.CommandTree[BaseClient]) -> dict[str, Command]:
    """Every command, by its whole name."""
    return {c.qualified_name: c for _, commands in catalogue(tree).values() for c in commands}


def command_ids(
    tree: app_commands.CommandTree[BaseClient], registered: list[app_commands.AppCommand]
) -> dict[str, int]:
    """The id that a mention of each command takes, which is its group's."""
    ids = {command.name: command.id for command in registered}
    return {name: ids[top] for name in commands_by_name(tree) if (top := name.split()[0]) in ids}


def _place(command: Command) -> tuple[bool, bool, str]:
    """What opens a thing comes first, and what ends it last."""
    return command.name not in ("start", "set"), command.name == "end", command.qualified_name
