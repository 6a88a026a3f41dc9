"""Verify: the text behind each played round's commitment, and how to check it."""

from bot.chat.actions import Action
from bot.chat.cards import Card, Download, button, lines, menu, plain
from bot.chat.links import LESSON
from bot.core.fairness import commitment
from bot.i18n import _
from bot.screens.lookup import screen_for
from bot.services.matches import Match

PICK_ROUND = Action[int]("verify-round")


def seal_lines(match: Match) -> str | None:
    """The commitment for the round that is about to be played, if there is one."""
    if not match.commitment:
        return None
    sealed = _(
        "Its move for round {number} is already locked in, under this seal:",
        number=match.next_round,
    )
    return lines(f"🔒 {sealed}", f"`{match.commitment}`")


def commitment_card(match: Match) -> Card:
    return Card(
        "### " + _("Check that it cannot cheat"),
        seal_lines(match),
        _("Play the round, then press Verify again to see what was sealed."),
        [button(_("How seals work"), LESSON("fairness"))],
    )


def proof_card(match: Match, number: int) -> Card:
    texts = match.sealed_texts
    sealed_name, note = screen_for(match.game).sealed(match.rounds[number - 1].plan)
    text, move = texts[number - 1], plain(sealed_name)
    return Card(
        lines(
            "### " + _("Round {number}: it sealed {move}", number=number, move=move),
            _(
                "It could not change its mind. This seal was made before you moved, "
                "and no other move fits it:"
            ),
            f"`{commitment(text)}`",
            _("To check, run this, or put the text in quotes into any SHA-256 calculator:"),
            f"`{_command(text)}`",
            note,
        ),
        seal_lines(match),
        menu(
            _("Check another round"),
            PICK_ROUND(match.id),
            [
                (str(each), _("Round {number}", number=each), _brief(sealed))
                for each, sealed in enumerate(texts, 1)
            ],
        ),
        Download("seals.txt", "\n".join(map(_file_entry, texts)).encode()),
        [button(_("How seals work"), LESSON("fairness"))],
    )


def _brief(text: str) -> str:
    """A long plan's text would not fit under a menu's option."""
    return text if len(text) <= 100 else text[:99] + "…"


def _command(text: str) -> str:
    return f"printf %s '{text}' | sha256sum"


def _file_entry(text: str) -> str:
    anywhere = f"python -c \"import hashlib; print(hashlib.sha256(b'{text}').hexdigest())\""
    return f"text:  {text}\nseal:  {commitment(text)}\ncheck: {_command(text)}\nor:    {anywhere}\n"
