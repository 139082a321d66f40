"""The work behind commands that change no scene."""
