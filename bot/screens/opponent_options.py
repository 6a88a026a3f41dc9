"""The opponent options that several commands share."""

from discord import app_commands

from bot.chat.translator import worded
from bot.core.opponents.catalog import OPPONENTS, TABLE_OPPONENTS
from bot.i18n import N_, _

LearningRate = app_commands.Range[float, 0.01, 5.0]
Exploration = app_commands.Range[float, 0.0, 1.0]
Memory = app_commands.Range[int, 1, 5]


def _choice(name: str, title: str, description: str) -> app_commands.Choice[str]:
    return app_commands.Choice(
        name=worded(lambda: f"{_(title)} ({name}): {_(description)}"), value=name
    )


OPPONENT_CHOICES = [_choice(name, each.title, each.description) for name, each in OPPONENTS.items()]
TABLE_OPPONENT_CHOICES = [
    _choice(name, each.title, each.table_description) for name, each in TABLE_OPPONENTS.items()
]
TABLE_ONLY_CHOICES = [choice for choice in TABLE_OPPONENT_CHOICES if choice.value not in OPPONENTS]

describe_settings = app_commands.describe(
    learning_rate=N_("For mwu: how hard it reacts to each round, 0.01 to 5 (at first 0.1)"),
    exploration=N_("For mwu: how often it throws at random, 0 to 1 (at first 0.1)"),
    memory=N_("For pattern: how many of your moves it looks back on, 1 to 5 (at first 2)"),
)


def given_settings(**options: float | None) -> dict[str, float]:
    return {name: value for name, value in options.items() if value is not None}
