"""Live events. A channel has at most one open, and its id is the lock for all that it holds.

Take locks in one order: the player first, if there is one, and then the channel.
"""
