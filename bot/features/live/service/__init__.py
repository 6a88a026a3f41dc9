"""Live events. A channel has at most one open event, and a write to it locks the channel's id.

Always lock the player first, if there is one, and then the channel.
"""
