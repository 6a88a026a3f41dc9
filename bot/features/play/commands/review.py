"""Looking back at a finished game: its card again, and the analysis behind Why?."""

from bot.charts.score import running_score
from bot.chat import replies, rounds
from bot.chat.actions import Buttons
from bot.chat.cards import Button, Card, Download, button, lines, plain, timestamp
from bot.chat.heavy import draw
from bot.chat.interaction import Interaction
from bot.chat.links import ABOUT_GAME, LESSON, PLAY, REVIEW, VERIFY
from bot.core.errors import UserError
from bot.core.spreadsheet import ROUND_COLUMNS, round_rows, to_csv
from bot.core.wording import counted
from bot.features.play.cards import analysis, game
from bot.i18n import signed
from bot.services.matches import Match, visible_match

BUTTONS = Buttons()


@BUTTONS.on(REVIEW)
async def _on_review(interaction: Interaction, match_id: int) -> None:
    match, voice = await _finished_match(interaction, match_id)
    # Games store no names. A mention does here, where the one reader has just looked them up.
    own = voice is analysis.YOU
    player = plain(interaction.user.display_name) if own else f"<@{match.player_id}>"
    card = Card(
        lines(
            game.result_lines(match, voice.you.title(), player),
            f"-# {timestamp(match.started_at)}",
        ),
        rounds.odds_picture(match),
        rounds.history(match.rounds, voice.you.title()),
        match.verdict if own else None,
        analysis.regret_sentence(match, voice),
        analysis.nash_sentence(match),
        [button("Why?", game.WHY(match.id), "primary"), button("Verify", VERIFY(match.id))],
        colour=rounds.RESULT_COLOURS[match.outcome],
    )
    await replies.send(interaction, card)


@BUTTONS.on(game.WHY)
async def _on_why(interaction: Interaction, match_id: int) -> None:
    match, voice = await _finished_match(interaction, match_id)
    title = f"{voice.your.title()} running score"
    summary = f"{title}: {signed(match.tally.net)} after {counted(len(match.rounds), 'round')}."
    results = [played.result for played in match.rounds]
    picture = match.charts and await draw(interaction, summary, running_score, results, title)
    card = Card(
        lines("### Why it went that way", game.look_line(match, voice.you.title())),
        picture or summary,
        analysis.luck_sentence(match),
        analysis.regret_sentence(match, voice),
        analysis.opponent_regret_sentence(match),
        analysis.exploitability_sentence(match, voice),
        Download("rounds.csv", to_csv(ROUND_COLUMNS, round_rows(match.rounds))),
        [_next_step(match, voice), button("Verify", VERIFY(match.id))],
    )
    await replies.send(interaction, card)


def _next_step(match: Match, voice: analysis.Voice) -> Button:
    if voice is analysis.YOU:
        return button("What is regret?", ABOUT_GAME(match.id, LESSON("regret")), "primary")
    return button("Play a game of your own", PLAY(""), "primary")


async def _finished_match(interaction: Interaction, match_id: int) -> tuple[Match, analysis.Voice]:
    viewer_id = interaction.user.id
    match = await visible_match(interaction.client.ctx, viewer_id, interaction.guild_id, match_id)
    if match.is_open or not match.rounds:
        raise UserError("There is nothing to look back on until that game has been played.")
    return match, analysis.YOU if match.player_id == viewer_id else analysis.THEY
