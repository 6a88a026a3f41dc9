"""What can be set, how it is marked, and when it is due."""
