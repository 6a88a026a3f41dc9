"""The daily puzzle apart from storage and chat: its opponents, calendar and results."""
