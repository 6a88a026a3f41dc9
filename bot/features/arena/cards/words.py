"""A design in words. Moves are icons, since their names would need endings in some languages."""

from bot.chat.cards import Picture, plain
from bot.core.opponents.catalog import TABLE_OPPONENTS
from bot.features.arena import pictures
from bot.features.arena.rules.designs import DILEMMA, THROWS, Design, Play, Sport
from bot.i18n import N_, _, listed, number, percent, signed
from bot.screens.pictures.board import Seat
from bot.screens.pictures.names import drawn_name
from bot.screens.words.moves import MOVE_EMOJI

TITLES = {THROWS.key: N_("Rock, paper, scissors"), DILEMMA.key: N_("Prisoner's dilemma")}
ICONS = {THROWS.key: (*MOVE_EMOJI, "🎲"), DILEMMA.key: ("🤝", "🗡️", "🎲")}

_LOOP = N_("{play} in rounds {rounds}…")
# Each cue's title, and the words for all of its cases or for each one.
CUES: dict[str, tuple[str, *tuple[str, ...]]] = {
    "nothing": (N_("Nothing at all"), N_("{play} every round")),
    "their-last": (N_("Their last move"), N_("{play} after their {move}")),
    "my-last": (N_("Its own last move"), N_("{play} after its own {move}")),
    "result": (
        N_("Who just won"),
        N_("{play} after a loss"),
        N_("{play} after a tie"),
        N_("{play} after a win"),
    ),
    "their-last-but-one": (N_("Two rounds back"), N_("{play} two rounds after their {move}")),
    "their-commonest": (N_("Their favourite"), N_("{play} if they mostly play {move}")),
    "their-commonest-of-five": (
        N_("Their last five"),
        N_("{play} if lately they favour {move}"),
    ),
    "both-last": (N_("Both last moves"), N_("{play} after its {move} met {other}")),
    "their-last-two": (N_("Their last two"), N_("{play} after their {move} then {other}")),
    "they-ever-defected": (
        N_("Any betrayal"),
        N_("{play} until they defect"),
        N_("{play} for ever after"),
    ),
    "loop-2": (N_("A loop of two"), _LOOP),
    "loop-3": (N_("A loop of three"), _LOOP),
    "loop-4": (N_("A loop of four"), _LOOP),
    "half": (N_("Early or late"), N_("{play} up to round 10"), N_("{play} from round 11")),
}
SETTINGS = {
    "learning_rate": N_("Learning rate: {value}"),
    "exploration": N_("Exploration: {value}"),
    "memory": N_("Memory: {value}"),
}
_LEARNERS = {
    "mwu": N_("It leans towards whichever move would have paid best so far."),
    "frequency": N_("It counts their moves, and plays the best reply."),
    "pattern": N_("It learns what follows their latest moves, and plays the best reply."),
    "regret-matching": N_("It plays what it most wishes it had played so far."),
}


def rule(design: Design) -> str:
    """The whole rule in one sentence. A learner's settings follow it."""
    if design.learns:
        settings = " · ".join(setting(design, name) for name in design.settings)
        return _(_LEARNERS[design.brain]) + (settings and f" ({settings})")
    # Each case starts a line, or a phone would run their icons together.
    start = "\n" * (len(design.slots) > 1)
    cases = listed(start + slot_words(design, slot) for slot in design.slots if slot != "open")
    facts = {"cases": cases, "slip": percent(design.slip / 100)}
    if "open" not in design.plays:
        slips = N_("It plays {cases}, but slips {slip} of the time.")
        return _(slips if design.slip else N_("It plays {cases}."), **facts)
    slips = N_("It opens with {play}, then plays {cases}, but slips {slip} of the time.")
    sentence = slips if design.slip else N_("It opens with {play}, then plays {cases}.")
    return _(sentence, play=_play(design.sport, design.plays["open"]), **facts)


def slot_words(design: Design, slot: str) -> str:
    play = _play(design.sport, design.plays[slot])
    if slot == "open":
        return _("{play} to open", play=play)
    cases, (_title, *phrases) = design.sport.cases(design.brain), CUES[design.brain]
    index, icons = list(cases).index(slot), ICONS[design.game]
    if len(phrases) > 1:
        return _(phrases[index], play=play)
    move, other = divmod(index, 2) if isinstance(cases[slot], tuple) else (index, 0)
    rounds = ", ".join(str(index + 1 + lap * len(cases)) for lap in range(3))
    return _(phrases[0], play=play, move=icons[move], other=icons[other], rounds=rounds)


def setting(design: Design, name: str) -> str:
    value = design.settings[name]
    return _(SETTINGS[name], value=number(value, len(f"{value:.4f}".rstrip("0").split(".")[1])))


def brain_title(brain: str) -> str:
    if brain in CUES:
        return _(CUES[brain][0])
    return _("Learns: {title}", title=_(TABLE_OPPONENTS[brain].title))


def key(design: Design) -> str | None:
    """What the icons in its rule mean, where they are not plain."""
    if design.game == THROWS.key:
        return (
            "-# " + _("🎲 is a random move.") if THROWS.plays[-1] in design.plays.values() else None
        )
    return "-# " + _(
        "🤝 cooperate, 🗡️ defect, 🎲 random. Two 🤝 earn 3 each, and two 🗡️ earn 1. "
        "🗡️ against 🤝 earns 5 to 0."
    )


def score(game: str, mean: float) -> str:
    """Points in 100 rounds, which are easier to compare than fractions of a point."""
    points = round(100 * mean)
    return signed(points) if game == THROWS.key else number(points)


def bold(name: str) -> str:
    return f"**{plain(name)}**"


def seat(name: str, design: Design | None, room: int = 330) -> Seat:
    return Seat(drawn_name(name, _("Bot"), room), design.face if design else "mystery")


def banner(design: Design, caption: str) -> Picture:
    png = pictures.banner(seat(design.name, design), caption)
    return Picture(png, f"{caption}: {design.name}")


def _play(sport: Sport, play: Play) -> str:
    icons = ICONS[sport.key]
    if play in sport.plays:
        return icons[sport.plays.index(play)]
    return "/".join(f"{percent(share / 100)} {icons[at]}" for at, share in enumerate(play) if share)
