"""`/help`: how to start playing, and the list of commands."""
