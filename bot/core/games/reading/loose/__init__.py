"""Proposes the tables that the numbers and words of any text could fill."""
