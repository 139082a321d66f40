"""Rewrite constraints.txt from pyproject.toml, for every supported Python and system. Needs uv.

Pins that still fit are kept. Arguments go to uv, as in `python scripts/pin.py --upgrade`.
"""

import subprocess
import sys

from environment import PINS, ROOT

COMPILE = "uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-annotate --quiet"

if __name__ == "__main__":
    output = ["--custom-compile-command", "python scripts/pin.py", "--output-file", PINS.name]
    sys.exit(subprocess.call([*COMPILE.split(), *output, *sys.argv[1:]], cwd=ROOT))
