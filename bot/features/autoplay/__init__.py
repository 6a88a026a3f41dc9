"""Autoplay: watch a scripted player or a learner play against a new opponent."""
