"""The ladder: a series of solo games in which each opponent teaches one trick."""
