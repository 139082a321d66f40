"""`python -m bot.cli` is the same as `hue-and-cry`."""

import sys

from bot.cli import main

sys.exit(main())
