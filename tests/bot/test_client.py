"""The command tree, against the rules by which Discord refuses the whole of it."""

import re

import pytest

import cogs
from bot.client import HueAndCry
from tests.wire.limits import check_commands

CHAT_INPUT, GUILD = 1, 0


@pytest.fixture(scope="module")
def commands(tmp_path_factory):
    tree = HueAndCry(tmp_path_factory.mktemp("unused")).tree
    cogs.install(tree)
    return [command.to_dict(tree) for command in tree.get_commands()]


def parts(command):
    yield command
    for option in command.get("options", ()):
        yield from parts(option)


def test_the_tree_is_within_discords_sizes(commands):
    assert list(check_commands(commands)) == []


def test_names_descriptions_option_order_and_choices_are_as_discord_requires(commands):
    for part in (part for command in commands if command["type"] == CHAT_INPUT for part in parts(command)):
        options, choices = part.get("options", ()), part.get("choices", ())
        required = [option.get("required", False) for option in options]
        assert re.fullmatch(r"[-_a-z0-9]{1,32}", part["name"])
        assert part["description"]
        assert not part["description"].endswith("…"), "discord.py has cut it short, or it is missing"
        assert required == sorted(required, reverse=True)
        assert len({option["name"] for option in options}) == len(options)
        assert not (choices and part.get("autocomplete"))
        assert all(choice["name"] for choice in choices)


def test_commands_are_offered_only_in_servers_that_have_the_bot(commands):
    assert all(command["contexts"] == command["integration_types"] == [GUILD] for command in commands)
