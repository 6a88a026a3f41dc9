"""What every feature needs of Discord: the client, the router, replies and the parts of cards."""
