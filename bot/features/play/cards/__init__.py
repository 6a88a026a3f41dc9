"""The cards of casual play."""
