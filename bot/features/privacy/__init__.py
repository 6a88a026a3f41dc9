"""Exporting, deleting and hiding what is stored about a person."""
