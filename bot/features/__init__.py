"""One folder a feature. Its `commands` offers `FEATURE`, and `bot.app` lists it."""
