"""Kills the bot at random while people play every mode, and audits what it kept."""
