"""Bots as data, their text form, and how leagues and dares are scored."""
