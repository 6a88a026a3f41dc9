"""One find-the-habit puzzle a day."""
