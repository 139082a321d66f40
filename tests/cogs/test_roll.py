import subprocess
import sys
from pathlib import Path


async def test_a_roll_is_public_and_pings_nobody(server):
    await server.ann.slash("roll", dice="2d1+3 for <@1> @everyone")
    [message] = server.messages()
    assert message.content.endswith("= **5**") and not server.pinged(message)


async def test_a_secret_roll_and_a_refusal_are_private(server):
    assert "1d20" in (await server.ann.slash("roll", secret=True)).text
    assert "1,000 dice" in (await server.ann.slash("roll", dice="9999d6")).text
    assert not server.messages()


async def test_a_thousand_dice_fit_a_message(server):
    await server.ann.slash("roll", dice="1000d1 " + "abc" + "*" * 190)
    assert server.messages()[0].content.endswith("= **1000**")


def test_the_library_is_not_loaded_until_someone_rolls():
    code = "import sys, cogs.roll; sys.exit('pyparsing' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2]).returncode == 0
