"""The teaching text and its figures. `catalog.py` lists the lessons in `topics/`."""
