"""The rules of the small games that lessons use."""
