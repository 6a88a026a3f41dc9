"""`/leaderboard`: a server's tournament season, daily points, duel ratings and ladder stars."""
