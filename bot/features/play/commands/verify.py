"""Verify: the text behind each played round's commitment, and how to check it."""

from bot.chat import replies
from bot.chat.actions import Action, Buttons, chosen
from bot.chat.cards import Card, Download, button, lines, menu
from bot.chat.interaction import Interaction
from bot.chat.links import LESSON, VERIFY
from bot.core.fairness import commitment, sealed_text
from bot.core.rules import MOVE_NAMES
from bot.services.matches import Match, visible_match

BUTTONS = Buttons()

_PICK_ROUND = Action[int]("verify-round")


@BUTTONS.on(VERIFY)
async def _on_verify(interaction: Interaction, match_id: int) -> None:
    match = await _match(interaction, match_id)
    card = _proof_card(match, len(match.rounds)) if match.rounds else _promise_card(match)
    await replies.send(interaction, card)


@BUTTONS.on(_PICK_ROUND)
async def _on_pick_round(interaction: Interaction, match_id: int) -> None:
    match = await _match(interaction, match_id)
    await replies.edit(interaction, _proof_card(match, int(chosen(interaction)[0])))


async def _match(interaction: Interaction, match_id: int) -> Match:
    ctx = interaction.client.ctx
    return await visible_match(ctx, interaction.user.id, interaction.guild_id, match_id)


def _promise_card(match: Match) -> Card:
    return Card(
        "### Check that it cannot cheat",
        "No round has been played yet. Its first throw is already fixed, under this seal:",
        f"`{match.commitment}`",
        "Throw, then press Verify again to see what was sealed.",
        [button("How seals work", LESSON("fairness"))],
    )


def _proof_card(match: Match, number: int) -> Card:
    texts = [
        sealed_text(match.id, each, played.throw, played.salt)
        for each, played in enumerate(match.rounds, 1)
    ]
    text = texts[number - 1]
    return Card(
        lines(
            f"### Round {number}: it sealed {MOVE_NAMES[match.rounds[number - 1].throw]}",
            "It could not change its mind: the card showed this seal first, "
            "and no other throw fits it.",
            f"`{commitment(text)}`",
            "To check, run this, or put the text in quotes into any SHA-256 calculator:",
            f"`{_command(text)}`",
        ),
        menu(
            "Check another round",
            _PICK_ROUND(match.id),
            [(str(each), f"Round {each}", sealed) for each, sealed in enumerate(texts, 1)],
        ),
        Download("seals.txt", "\n".join(map(_file_entry, texts)).encode()),
        [button("How seals work", LESSON("fairness"))],
    )


def _command(text: str) -> str:
    return f"printf %s '{text}' | sha256sum"


def _file_entry(text: str) -> str:
    anywhere = f"python -c \"import hashlib; print(hashlib.sha256(b'{text}').hexdigest())\""
    return f"text:  {text}\nseal:  {commitment(text)}\ncheck: {_command(text)}\nor:    {anywhere}\n"
