"""The words, pictures and number form of the group games, for every mode that plays them."""
