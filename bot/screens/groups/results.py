"""What people did in a group game, in words and pictures. Call these off the event loop."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from bot.chat.cards import Picture, lines
from bot.core.groups.results import compare
from bot.i18n import _
from bot.screens.groups import pictures
from bot.screens.groups.games import group_screen
from bot.screens.groups.pictures import Series
from bot.screens.groups.screen import Chart


def progress_picture(series: Series) -> Picture:
    """For during play. It leaves out the theory, which would tell people what to pick."""
    screen = group_screen(series.game)
    latest = [
        f"{_(screen.measures[role])}: {screen.average(role, fmean(each.move for each in moves))}."
        for role in range(series.game.roles)
        if (moves := series.moves(role, -1))
    ]
    png = pictures.draw(screen.charts[0], [series], final=False)
    return Picture(png, " ".join(latest) or _("No result yet."))


def final_pictures(treatments: Sequence[Series]) -> list[Picture]:
    """One or two treatments side by side, with the theory and the learners."""
    return [_final_picture(chart, treatments) for chart in group_screen(treatments[0].game).charts]


def own_picture(series: Series) -> Picture | None:
    """One player's moves against what they saw, or else round by round."""
    if any(each.seen is None for each in series.moves(0)):
        return _final_picture(Chart.TREND, [series])
    has_scatter = Chart.SCATTER in group_screen(series.game).charts and any(series.rounds)
    return _final_picture(Chart.SCATTER, [series]) if has_scatter else None


def findings(treatments: Sequence[Series]) -> str:
    """Each average beside the theory's and the learners', then why, and any published result."""
    screens = [group_screen(each.game) for each in treatments]
    published = dict.fromkeys(filter(None, (screen.published() for screen in screens)))
    notes = lines("💡 " + _(screens[0].theory), *(f"📚 {each}" for each in published))
    return "\n\n".join([*(lines(*_findings(each)) for each in treatments), notes])


def _final_picture(chart: Chart, treatments: Sequence[Series]) -> Picture:
    words = " ".join(line for each in treatments for line in _findings(each))
    alt_text = words.replace("**", "").replace("-# ", "")
    return Picture(pictures.draw(chart, treatments, final=True), alt_text)


def _findings(series: Series) -> Iterator[str]:
    screen = group_screen(series.game)
    if series.label:
        yield f"**{series.label}**"
    for role, measure in enumerate(screen.measures):
        if not (moves := series.moves(role)):
            continue
        found = compare(moves)
        average = f"**{screen.average(role, found.people)}**"
        yield "🎯 " + _("{setting}: {value}", setting=_(measure), value=average)
        ends = [[each.move for each in series.moves(role, at)] for at in (0, -1)]
        if len(series.rounds) > 1 and all(ends):
            first, last = (screen.average(role, fmean(each)) for each in ends)
            yield "-# " + _("First round: {first}. Last round: {last}.", first=first, last=last)
        if found.theory is not None:
            yield _("Theory: {value}.", value=screen.average(role, found.theory))
        learnt = screen.average(role, found.learners)
        yield "-# " + _("No-regret learners, after practice: {value}.", value=learnt)
