"""Rows and columns of text: which parts are prose, which are names, and which payoffs."""
