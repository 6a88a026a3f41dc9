"""The theme and the drawing tools that all pictures share."""
