"""The Discord bot, apart from its commands."""
