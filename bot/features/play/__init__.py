"""Casual games against an opponent that learns its player."""
