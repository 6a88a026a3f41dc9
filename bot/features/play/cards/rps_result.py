"""The last card of a game of rock-paper-scissors, and the one that Share posts."""

from bot.chat.actions import Action
from bot.chat.cards import Button, Card, Picture, button, lines
from bot.chat.links import DAILY, LADDER, PLAY
from bot.core.opponents.catalog import OPPONENTS
from bot.core.opponents.mindreader.opponent import MindReader
from bot.core.tells import Finding
from bot.features.play import pictures
from bot.features.play.cards import rps_review as review
from bot.features.play.cards.details import percentages, settings_field, settings_in_words
from bot.features.play.cards.finding import finding_parts
from bot.features.play.cards.parts import opponents_menu, players_line, rematch_button
from bot.features.play.notes import Notes
from bot.features.play.rules import starting_settings
from bot.features.play.tell_words import evidence_in_words, tell_in_words
from bot.i18n import N_, _, number, signed
from bot.screens import rounds
from bot.screens.pictures.board import Seat
from bot.services.matches import Match, Status

SHARE = Action[int]("share-game")
SHARE_TELL = Action[int, bool]("share-tell")
"""The game, and whether its player has agreed to show their tell. If not, they are asked."""
BEAT = Action[int, str, str, int, bool]("beat")
"""The score, the opponent and its settings; then any game to give up, and whether as a loss."""

_ATTEMPTS = {
    1: N_("**You beat it:** {net} to their {target}."),
    0: N_("**You matched it:** {net} each."),
    -1: N_("**Not this time:** {net} to their {target}."),
}


def aim(match: Match, notes: Notes) -> str | None:
    if notes.to_beat is None:
        return None
    target, net = signed(notes.to_beat), signed(match.tally.net)
    return "-# 🎯 " + _("To beat: {target} · you: {net}", target=target, net=net)


def opponents() -> list[tuple[str, str]]:
    ranked = sorted(OPPONENTS.values(), key=lambda kind: not kind.is_strongest)
    return [(kind.name, kind.description) for kind in ranked]


def result_card(match: Match, player: str, notes: Notes) -> Card:
    again, attempt = rematch_button(match), None
    if notes.to_beat is not None:
        is_beaten, words = _attempt(match, notes.to_beat)
        attempt = f"{'🏆' if is_beaten else '🎯'} {words}"
        if not is_beaten:
            again = _beat_button(_("Try again"), match, notes.to_beat)
    has_tell = notes.finding and notes.finding.tell
    found = finding_parts(match, notes.finding) if notes.finding else []
    if found and match.opponent != MindReader.name and notes.to_beat is None:
        found.append([button(_("Play the Mind reader"), PLAY(MindReader.name), "primary")])
        again = rematch_button(match, "secondary")
    board, *hindsight = review.game_summary(match, own=True)
    return Card(
        lines(review.result_lines(match, player, own=True), percentages(match), attempt),
        board,
        *found,
        *hindsight,
        [again, button(_("Why?"), review.WHY(match.id)), button(_("Ladder"), LADDER())],
        opponents_menu(match, opponents()),
        # Share stays clear of where the move buttons were, or a double tap would post the game.
        [
            button(_("Share"), SHARE_TELL(match.id, False) if has_tell else SHARE(match.id)),
            button(_("Today's puzzle"), DAILY()),
        ],
        colour=rounds.RESULT_COLOURS[match.outcome],
    )


def share_question_card(match: Match, finding: Finding) -> Card:
    return Card(
        lines("### " + _("Share your tell too?"), _("Whoever reads it can use it in a duel.")),
        _shared_finding(match, finding),
        # Translators: "it" is the tell: the habit that gives a player away, as in poker.
        [button(_("With it"), SHARE_TELL(match.id, True))],
        # A double tap on Share lands on the bottom row, so the safe choice goes there.
        [button(_("Without it"), SHARE(match.id), "primary")],
    )


def shared_card(match: Match, player: str, finding: Finding | None) -> Card:
    """The public card. To keep the tell private, pass a finding without one."""
    top = review.result_lines(match, player, own=False)
    terms, step = None, button(_("Play it yourself"), PLAY(match.opponent), "primary")
    if match.status is Status.FINISHED:
        dare = "### " + _("Can you beat {score}?", score=review.score(match))
        top = lines(dare, players_line(match, player), review.look_line(match, own=False))
        terms = "-# " + _(
            "That is {net}, in wins minus losses. Your opponent starts with no memory.",
            net=signed(match.tally.net),
        )
        step = _beat_button(_("Try to beat it"), match, match.tally.net)
    defaults = starting_settings(match.opponent)
    tuned = {name: value for name, value in match.settings.items() if value != defaults[name]}
    return Card(
        lines(top, "-# " + " · ".join(settings_in_words(tuned)) if tuned else None),
        _shared_finding(match, finding) if finding else None,
        terms,
        [step],
        colour=rounds.RESULT_COLOURS[match.outcome],
    )


def _attempt(match: Match, target: int) -> tuple[bool, str]:
    """Whether the game beat that score, and a line that says so. Giving up never beats it."""
    if match.status is Status.GIVEN_UP:
        return False, _("**Not this time:** their {target} stands.", target=signed(target))
    net = match.tally.net
    words = _ATTEMPTS[(net > target) - (net < target)]
    return net > target, _(words, net=signed(net), target=signed(target))


def _beat_button(label: str, match: Match, net: int) -> Button:
    values = settings_field(match.settings)
    return button(label, BEAT(net, match.opponent, values, 0, False), "primary")


def _shared_finding(match: Match, finding: Finding) -> Picture | str:
    called = _(
        "The Mind reader guessed {called} of their {throws} throws. Luck would get about {chance}.",
        called=finding.called,
        throws=finding.out_of,
        chance=number(finding.by_chance),
    )
    words = [called]
    if tell := finding.tell:
        words += [_("Their tell: “{words}”", words=tell_in_words(tell)), evidence_in_words(tell)]
    if not match.charts:
        return lines(*words)
    rival = Seat(rounds.opponent_title(match.opponent), match.opponent)
    score = review.score(match)
    png = pictures.share_picture(rival, score, rounds.result_word(match), match.outcome, finding)
    return Picture(png, " ".join([_("Final score: {score}.", score=score), *words]))
