"""The cogs, and their command tree against the rules by which Discord refuses the whole of it."""

import asyncio
import pkgutil
import re
from collections import Counter

import pytest
from discord import app_commands
from discord.ext.commands import GroupCog

import cogs
from bot.client import HueAndCry
from bot.discord_io.routes import route
from bot.extensions import EXTENSIONS
from cogs.shared.cog import BotCog
from tests.wire.limits import check_commands

CHAT_INPUT, GUILD = 1, 0


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    bot = HueAndCry(tmp_path_factory.mktemp("unused"), EXTENSIONS)
    asyncio.run(bot.load_extensions())
    return bot


@pytest.fixture
def commands(bot):
    return [command.to_dict(bot.tree) for command in bot.tree.get_commands()]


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


def test_every_cog_is_listed():
    found = {module.name for module in pkgutil.iter_modules(cogs.__path__, "cogs.")}
    assert set(EXTENSIONS) == found - {"cogs.shared"}


def test_each_group_is_a_group_cog_and_there_are_no_prefix_commands(bot):
    groups = {group.name for group in bot.tree.get_commands() if isinstance(group, app_commands.Group)}
    assert groups == {name for name, cog in bot.cogs.items() if isinstance(cog, GroupCog)}
    assert not bot.commands


def test_no_part_of_a_cog_hides_a_method_of_another(bot):
    for cog in bot.cogs.values():
        parts = [part for part in type(cog).__mro__ if issubclass(part, BotCog) and part is not BotCog]
        names = Counter(name for part in parts for name in vars(part) if not name.startswith("__"))
        assert [name for name, count in names.items() if count > 1] == []


async def test_no_privileged_intent_is_asked_for_or_warned_of(tmp_path, caplog):
    async with HueAndCry(tmp_path, ()) as bot:
        assert not (bot.intents.message_content or bot.intents.members or bot.intents.presences)
    assert "intent" not in caplog.text


async def test_a_button_works_only_while_its_own_bots_cog_is_loaded(server, tmp_path):
    screen, bot = await server.gm.slash("help"), server.env.bot
    await bot.unload_extension("cogs.rulebook")
    await HueAndCry(tmp_path, EXTENSIONS).load_extensions()
    assert "out of date" in (await screen.press("The rules")).text
    await bot.load_extension("cogs.rulebook")
    assert "The rules as played" in (await screen.press("The rules")).text


async def test_every_extension_can_be_loaded_afresh(server):
    bot = server.env.bot
    before = sorted(command.name for command in bot.tree.get_commands())
    for name in EXTENSIONS:
        await bot.reload_extension(name)
    assert sorted(command.name for command in bot.tree.get_commands()) == before
    await server.gm.slash("chase start")
    await server.ann.press("Run")
    assert (await server.scene()).played_by(server.ann.id)


async def test_a_second_handler_for_a_route_is_refused(bot):
    class Rival(BotCog):
        @route("undo")
        async def undo(self, interaction):
            raise AssertionError

    with pytest.raises(ValueError, match="'undo' has two handlers"):
        await bot.add_cog(Rival(bot))


def test_a_channel_option_offers_only_what_takes_messages(commands):
    text, voice, news, threads, stage = 0, 2, 5, (10, 11, 12), 13
    offered = {kind for c in commands for part in parts(c) for kind in part.get("channel_types", ())}
    assert offered == {text, voice, news, *threads, stage}
