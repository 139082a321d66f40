from tests.wire.conftest import discord

__all__ = ["discord"]
