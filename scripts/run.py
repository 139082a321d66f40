"""Set up Hue & Cry and run it: the bot if there is a token, and otherwise the practice table.

Arguments go to `hue-and-cry`, as in `python scripts/run.py invite`.
"""

import subprocess
import sys

from environment import PYTHON, ROOT, hand_over, install

ENV_FILE = ROOT / ".env"
HAS_TOKEN = (
    "import pathlib, sys; from bot.settings import load_settings; "
    "sys.exit(not load_settings(pathlib.Path(sys.argv[1])).token)"
)


def wants_practice(*arguments: str) -> bool:
    """Tell whether the practice table will open, so that a server never installs it."""
    if arguments:
        return "practice" in arguments
    return subprocess.call([PYTHON, "-P", "-c", HAS_TOKEN, ENV_FILE], stderr=subprocess.DEVNULL) != 0


if __name__ == "__main__":
    install()
    if wants_practice(*sys.argv[1:]):
        install("practice")
    settings = ["--env-file", str(ENV_FILE)] if ENV_FILE.exists() else []
    hand_over("-P", "-m", "bot.cli", *settings, *sys.argv[1:])
