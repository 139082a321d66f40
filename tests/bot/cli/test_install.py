"""What is shipped holds everything that a chase needs. Libraries are borrowed, so this needs no network."""

import asyncio
import os
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.wire.players import Player
from tests.wire.program import CHECKOUT, Program

OFFLINE = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation")

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the launcher cannot run an .exe")


async def pip(python, *arguments):
    process = await asyncio.create_subprocess_exec(
        python, "-m", "pip", *arguments, *OFFLINE, cwd=Path(python).parent
    )
    assert await process.wait() == 0


@pytest.fixture
def python(tmp_path):
    """A new environment that sees this one's libraries, but not the checkout."""
    folder = tmp_path / "venv"
    venv.create(folder, symlinks=True)
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin" / "python"


async def play_a_chase(discord, folder, python):
    async with Program(discord, folder, python=python):
        channel = discord.open_channel()
        gm, ann = Player(discord, channel, "Gil"), Player(discord, channel, "Ann")
        await gm.slash("chase start")
        await ann.slash("chase run", roll=10)
        await discord.until(lambda: "60 ft ▲30" in channel.card.text)
        await gm.slash("scene next")
        await discord.until(lambda: "Round 2" in channel.card.text)


async def test_a_wheel_plays_a_chase(discord, tmp_path, python):
    await pip(sys.executable, "wheel", "--wheel-dir", tmp_path, CHECKOUT)
    await pip(python, "install", *tmp_path.glob("*.whl"))
    await play_a_chase(discord, tmp_path, python)


@pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="this is not a git checkout")
async def test_an_install_from_a_git_url_plays_a_chase(discord, tmp_path, python):
    await pip(python, "install", f"git+{CHECKOUT.as_uri()}")
    await play_a_chase(discord, tmp_path, python)
