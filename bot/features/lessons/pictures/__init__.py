"""The pictures that only lessons use."""
