"""The tournament cards. Each is a plain function that takes data and returns a card."""
