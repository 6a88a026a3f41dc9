"""Tables as people type, paste and save them.

`table` asks the readers in `formats`, each of which gives its readings of the text or none. Those
that meet rows and columns of cells hand them to `grid`, which tells names from payoffs.
"""
