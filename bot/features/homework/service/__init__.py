"""Setting, doing and marking homework. Every write locks the server, after any player."""
