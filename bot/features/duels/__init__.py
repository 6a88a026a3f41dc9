"""Two people, one public card, and each server's ratings."""
