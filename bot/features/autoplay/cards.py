"""The card of a run, and the plan that its buttons carry."""

from bot.chat.actions import Action
from bot.chat.cards import Card, Download, Picture, button, lines, plain
from bot.chat.links import LESSON, PLAY
from bot.core.autoplay import Leg, Plan, Reason, why
from bot.core.luck import FEWEST_FOR_A_MIX
from bot.core.regret import opponent_regret
from bot.core.rules import best_moves
from bot.core.spreadsheet import ROUND_COLUMNS, round_rows, to_csv
from bot.features.autoplay.pictures import seat_name
from bot.i18n import N_, _, chance, number, percent, signed
from bot.i18n.moves import move_name

# Each takes a plan, as `_plan_field` writes it.
AGAIN = Action[str]("auto-again")
SHARE = Action[str]("auto-share")

_SETTING_ORDER = ("learning_rate", "exploration", "memory")
_REASONS = {
    Reason.ALL_LUCK: N_("One side threw a third each at random, so the score is all luck."),
    Reason.SAW_THE_ODDS: N_(
        "{player} saw the odds before each throw, and their tilt was worth {worth} a round to it."
    ),
    Reason.TOO_SHORT: N_("It takes {fewest} rounds to say why, and this was only {rounds}."),
    Reason.EXPLORES_TOO_MUCH: N_(
        "{player}'s mix is lopsided, but {rival} explores {exploration} of the time, so it can "
        "gain little however long it plays."
    ),
    Reason.STILL_UNSURE: N_(
        "{player}'s mix is lopsided, but {rival} had too few rounds to be sure which way."
    ),
    Reason.NO_HOLD: N_(
        "Neither got much of a hold on the other: the odds gave {player} {edge} a round, and the "
        "rest is luck."
    ),
    Reason.EVEN_COUNTS: N_(
        "{rival} counts moves but not their order, and the counts were nearly even: the odds gave "
        "{player} {edge} a round, and the rest is luck."
    ),
    Reason.PLAYER_AHEAD: N_(
        "{rival} kept reacting to old rounds; {player} stayed a step ahead, worth {worth} a round."
    ),
    Reason.RIVAL_AHEAD: N_(
        "{player} kept reacting to old rounds; {rival} stayed a step ahead, worth {worth} a round."
    ),
    Reason.LOPSIDED: N_(
        "{player} threw {move} {share} of the time, and {rival} turned that lopsided mix into "
        "{worth} a round."
    ),
    Reason.PATTERN: N_(
        "{player}'s throws follow from earlier rounds, and {rival} learnt how, worth {worth} a "
        "round."
    ),
}


def run_card(
    plan: Plan, legs: tuple[Leg, ...], picture: Picture | None, sharer: str | None = None
) -> Card:
    seats = dict(zip(("player", "rival", "then"), map(seat_name, plan.seats), strict=False))
    title = _("{player} vs {rival}, then {then}") if plan.then else _("{player} vs {rival}")
    heading = "### " + title.format(**seats)
    body = (picture, *map(_summary, legs), _how_to_repeat(plan))
    play = button(_("Play it yourself"), PLAY(plan.opponent), "primary")
    if sharer is not None:
        return Card(
            lines(heading, "-# " + _("Shared by {name}", name=plain(sharer))), *body, [play]
        )
    rows = round_rows(played for leg in legs for played in leg.rounds)
    names = (leg.rival.label for leg in legs for _played in leg.rounds)
    named_rows = ((*row, name) for row, name in zip(rows, names, strict=True))
    field = _plan_field(plan)
    return Card(
        heading,
        *body,
        Download("rounds.csv", to_csv((*ROUND_COLUMNS, "opponent_name"), named_rows)),
        [play, button(_("Share"), SHARE(field))],
        [button(_("New seed"), AGAIN(field)), button(_("What is regret?"), LESSON("regret"))],
    )


def alt_text(legs: tuple[Leg, ...]) -> str:
    return _(
        "Charts of {player}'s score, which ends at {net}, the odds and the regret.",
        player=seat_name(legs[0].player),
        net=signed(sum(leg.tally.net for leg in legs)),
    )


def _summary(leg: Leg) -> str:
    favourite = best_moves(leg.mix)[0]
    facts = {
        "player": seat_name(leg.player),
        "rival": seat_name(leg.rival),
        "score": f"{leg.tally.wins}–{leg.tally.losses}",
        "regret": number(opponent_regret(leg.rounds).amount, 1),
        "edge": signed(leg.edge, 2),
        "worth": number(abs(leg.edge), 2),
        "rounds": len(leg.rounds),
        "fewest": FEWEST_FOR_A_MIX,
        "exploration": chance(leg.settings.get("exploration", 0)),
        "move": move_name(favourite),
        "share": percent(leg.mix[favourite]),
    }
    return lines(
        _("**{score} against {rival}.**", **facts) + " " + _(_REASONS[why(leg)], **facts),
        "-# " + _("{rival}'s regret: {regret}", **facts),
    )


def _how_to_repeat(plan: Plan) -> str:
    given = {"player": plan.player, "opponent": plan.opponent, "then": plan.then}
    given |= {"rounds": str(plan.rounds), "seed": str(plan.seed)}
    given |= {name: f"{value:g}" for name, value in plan.settings.items()}
    typed = " ".join(f"{name}:{value}" for name, value in given.items() if value)
    return "-# " + _("To repeat it: {command}", command=f"`/rps autoplay {typed}`")


def _plan_field(plan: Plan) -> str:
    values = (
        f"{plan.settings[name]:g}" if name in plan.settings else "" for name in _SETTING_ORDER
    )
    return ":".join(
        (plan.player, plan.opponent, plan.then or "", str(plan.rounds), str(plan.seed), *values)
    )


def read_plan(field: str) -> Plan:
    player, opponent, then, rounds, seed, *values = field.split(":")
    pairs = zip(_SETTING_ORDER, values, strict=False)
    settings = {name: float(value) for name, value in pairs if value}
    return Plan(player, opponent, then or None, int(rounds), int(seed), settings)
