"""The daily puzzle's opponents, calendar and scoring. Nothing here uses storage or Discord."""
