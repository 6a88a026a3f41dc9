"""The charts of `/stats`."""
