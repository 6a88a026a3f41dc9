"""A game's last card, and the one that Share posts."""

from bot.chat import rounds
from bot.chat.actions import Action
from bot.chat.cards import Button, Card, Picture, button, lines, menu
from bot.chat.links import DAILY, LADDER, PLAY
from bot.core.opponents.catalog import OPPONENTS
from bot.core.tells import Finding
from bot.features.play import pictures
from bot.features.play.cards import review
from bot.features.play.cards.details import settings_field, settings_in_words
from bot.features.play.notes import Notes
from bot.i18n import N_, _, signed
from bot.i18n.tells import evidence_in_words, tell_in_words
from bot.services.matches import Match, Status

REMATCH = Action[int]("rematch")
NEXT_OPPONENT = Action[int]("next-opponent")
SHARE = Action[int]("share-game")
SHARE_TELL = Action[int, bool]("share-tell")
"""The game, and whether its player has agreed to show their tell. If not, they are asked."""
BEAT = Action[int, str, str, int, bool]("beat")
"""The score, the opponent and its settings; then any game to give up, and whether as a loss."""

_ATTEMPTS = {
    1: N_("🏆 **You beat it:** {net} to their {target}."),
    0: N_("🎯 **You matched it:** {net} each."),
    -1: N_("🎯 **Not this time:** {net} to their {target}."),
}


def result_card(match: Match, player: str, notes: Notes) -> Card:
    others = [kind for name, kind in OPPONENTS.items() if name != match.opponent]
    others.sort(key=lambda kind: not kind.is_strongest)
    again, attempt = button(_("Rematch"), REMATCH(match.id), "primary"), None
    if notes.to_beat is not None:
        margin = match.tally.net - notes.to_beat if match.status is Status.FINISHED else -1
        if match.status is Status.FINISHED:
            words = _ATTEMPTS[(margin > 0) - (margin < 0)]
            attempt = _(words, net=signed(match.tally.net), target=signed(notes.to_beat))
        else:
            attempt = _(
                "🎯 **Not this time:** their {target} stands.", target=signed(notes.to_beat)
            )
        if margin <= 0:
            again = _beat_button(_("Try again"), match, notes.to_beat)
    has_tell = notes.finding and notes.finding.tell
    return Card(
        lines(review.result_lines(match, player, own=True), attempt),
        *review.game_summary(match, notes.finding, own=True),
        [
            again,
            button(_("Why?"), review.WHY(match.id)),
            button(_("Share"), SHARE_TELL(match.id, False) if has_tell else SHARE(match.id)),
        ],
        menu(
            _("Play another opponent"),
            NEXT_OPPONENT(match.id),
            [(kind.name, _(kind.title), _(kind.description)) for kind in others],
        ),
        [button(_("Today's puzzle"), DAILY()), button(_("Ladder"), LADDER())],
        colour=rounds.RESULT_COLOURS[match.outcome],
    )


def share_question_card(match: Match, finding: Finding) -> Card:
    return Card(
        lines("### " + _("Share your tell too?"), _("Whoever reads it can use it in a duel.")),
        _boast(match, finding),
        [
            button(_("With it"), SHARE_TELL(match.id, True), "primary"),
            button(_("Without it"), SHARE(match.id)),
        ],
    )


def shared_card(match: Match, player: str, finding: Finding | None) -> Card:
    """It shows the finding's tell, if that has one."""
    dare, step = None, button(_("Play it yourself"), PLAY(match.opponent), "primary")
    if match.status is Status.FINISHED:
        net = match.tally.net
        dare = _("**Can you beat {net}?** That is wins minus losses.", net=signed(net))
        step = _beat_button(_("Try to beat it"), match, net)
    defaults = {each.name: each.default for each in OPPONENTS[match.opponent].settings}
    tuned = {name: value for name, value in match.settings.items() if value != defaults[name]}
    return Card(
        lines(
            review.result_lines(match, player, own=False),
            "-# " + " · ".join(settings_in_words(tuned)) if tuned else None,
        ),
        _boast(match, finding) if finding else None,
        dare,
        [step],
        colour=rounds.RESULT_COLOURS[match.outcome],
    )


def _beat_button(label: str, match: Match, net: int) -> Button:
    values = settings_field(match.opponent, match.settings)
    return button(label, BEAT(net, match.opponent, values, 0, False), "primary")


def _boast(match: Match, finding: Finding) -> Picture | str:
    words = [review.called_in_words(match, finding, own=False)]
    if tell := finding.tell:
        words += [_("Its verdict: “{words}”", words=tell_in_words(tell)), evidence_in_words(tell)]
    if not match.charts:
        return lines(*words)
    rival = rounds.Seat(match.opponent_title, match.opponent)
    score = f"{match.tally.wins}–{match.tally.losses}"
    png = pictures.boast(rival, score, rounds.result_word(match), match.outcome, finding)
    return Picture(png, " ".join([_("Final score: {score}.", score=score), *words]))
