"""The command groups that several modules add to."""

from discord.app_commands import Group

chase = Group(name="chase", description="Run a chase.")
scene = Group(name="scene", description="Run this channel's scene.")
