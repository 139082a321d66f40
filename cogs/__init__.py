"""One module per command group. Each turns an interaction into an action."""

from importlib import import_module
from pkgutil import walk_packages

from discord import app_commands

from bot.client import HueAndCry

_TOP_LEVEL = (app_commands.Group, app_commands.Command, app_commands.ContextMenu)


def install(tree: app_commands.CommandTree[HueAndCry]) -> None:
    """Import every module here, which registers its routes, and add its commands to the tree."""
    modules = [import_module(module.name) for module in walk_packages(__path__, "cogs.")]
    found = {
        id(value): value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, _TOP_LEVEL)
    }
    for command in found.values():
        if getattr(command, "parent", None) is None:
            tree.add_command(command)
