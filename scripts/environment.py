"""The project's own virtual environment, made on first use with nothing but the standard library."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "constraints.txt"
OLDEST_PYTHON = (3, 11)


def install(extra: str = "") -> None:
    """Install the project, with one of its extras, at the pinned versions, unless that is already done."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Hue & Cry needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    recipe = bytes(ROOT) + PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    receipt = VENV / f"installed-{extra or 'bot'}-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if receipt.exists() and PYTHON.exists():
        return
    if not PYTHON.exists():
        _create()
    print(f"Installing into {VENV} ...", file=sys.stderr)
    target = f".[{extra}]" if extra else "."
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--constraint", PINS.name, "--editable", target], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The install failed; pip says why above. Check the connection and run this again.")
    for outdated in VENV.glob(f"installed-{extra or 'bot'}-*"):
        outdated.unlink()
    receipt.touch()


def _create() -> None:
    if subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit("No virtual environment could be made. On Debian or Ubuntu, install python3-venv first.")


def hand_over(*arguments: str) -> None:
    """Become the environment's Python, so that signals and the exit status are its own."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no true exec. Ctrl+C reaches the child too, which needs a moment to finish.
    child = subprocess.Popen(command)
    try:
        sys.exit(child.wait())
    except KeyboardInterrupt:
        sys.exit(child.wait())
