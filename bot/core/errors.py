"""Errors whose messages are shown to users."""


def N_(text: str) -> str:  # noqa: N802 (gettext's name for it)
    """Marks text for the catalogues, to be translated when it is shown."""
    return text


class UserError(ValueError):
    """A request that cannot be met, with a message that names the cause.

    The core knows no language, so it gives an `N_` sentence and the facts for its placeholders.
    """

    def __init__(self, sentence: str, /, **facts: object) -> None:
        super().__init__(sentence.format(**facts) if facts else sentence)
        self.sentence = sentence
        self.facts = facts


class NotYourGameError(UserError):
    """The game is someone else's or no longer exists. The reply offers to start a new one."""


class SetupError(Exception):
    """The bot cannot start. The message is one sentence that tells its host what to do."""


class OutageError(SetupError):
    """Discord or the database is out of reach, so a later start may work with nothing changed."""
