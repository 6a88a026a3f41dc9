"""Pictures of games. The worker draws some of them, so none imports discord.py."""
