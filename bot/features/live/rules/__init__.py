"""What a live event is, apart from Discord and the database."""
