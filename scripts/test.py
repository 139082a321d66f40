"""Set up Hue & Cry and run its tests. Arguments go to pytest, as in `python scripts/test.py -k chase`."""

import os
import sys

from environment import ROOT, hand_over, install

if __name__ == "__main__":
    install("test")
    os.chdir(ROOT)
    hand_over("-m", "pytest", *(sys.argv[1:] or ["--numprocesses=auto", "--maxprocesses=4"]))
