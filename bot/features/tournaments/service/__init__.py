"""The tournament services. A channel has at most one open tournament.

The lock on a channel's id guards its settings, tournaments and entries. Always take locks in the
same order: the player first, if there is one, and then channels.
"""
