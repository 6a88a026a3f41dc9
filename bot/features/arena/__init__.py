"""The arena: people build bots, dare friends to crack them, and enter them in leagues."""
