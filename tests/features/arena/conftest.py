import pytest

from bot.features.arena.rules import league


@pytest.fixture(autouse=True)
def _short_leagues(monkeypatch):
    monkeypatch.setattr(league, "_MOST_GAMES", 4)
