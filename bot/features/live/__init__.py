"""Events that a whole channel plays at once."""
