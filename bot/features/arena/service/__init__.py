"""The arena's use cases: drafts, leagues and dares."""
