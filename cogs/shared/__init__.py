"""What several cogs use. Nothing here is a cog, or registers a command or a route."""
