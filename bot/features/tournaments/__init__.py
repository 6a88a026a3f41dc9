"""Weekly and one-off tournaments in a channel, and their seasons."""
