"""How any ranking looks: a page of lines, the viewer's own, and buttons to turn the page."""

from collections.abc import Callable

from bot.chat.cards import Button, button, lines, plain
from bot.i18n import _, listed, ngettext, signed
from bot.services.rankings import Board, Line

_LONGEST_NAME = 20


def board_text(
    board: Board, note: Callable[[Line], str], score: Callable[[int], str] = signed
) -> str:
    """Each line has a place, a score, a name and whatever `note` adds in a word or two."""
    elsewhere = [board.own] if board.own and board.own not in board.lines else []
    shown = [*board.lines, *elsewhere]
    place_width = max((len(str(line.place)) for line in shown), default=0)
    score_width = max((len(score(line.score)) for line in shown), default=0)

    def text(line: Line) -> str:
        # Figures go in code, which aligns them and stops "1." from becoming a renumbered list.
        figures = f"`{f'#{line.place}':<{place_width + 1}} {score(line.score):>{score_width}}`"
        name = _("**{name}** (you)", name=name_of(line)) if line.is_viewer else name_of(line)
        return " · ".join(filter(None, (f"{figures} {name}", note(line))))

    return lines(*map(text, board.lines), "⋯" if elsewhere else None, *map(text, elsewhere))


def page_buttons(board: Board, action_id: Callable[[int], str]) -> list[Button | None]:
    if board.pages < 2:
        return []
    position = _("{page} of {pages}", page=board.page + 1, pages=board.pages)
    return [
        button(_("‹ Back"), action_id(board.page - 1), disabled=board.page == 0),
        button(position, action_id(board.page), disabled=True),
        button(_("Next ›"), action_id(board.page + 1), disabled=board.page == board.pages - 1),
    ]


def and_others(names: list[str], total: int) -> str:
    """The names, and a count of the rest of `total`: "Ann, Bob and 3 others"."""
    others = total - len(names)
    return listed(
        [*names, ngettext("{count} other", "{count} others", others)] if others else names
    )


def name_of(line: Line) -> str:
    return shown_name(line.name)


def shown_name(name: str | None) -> str:
    """A person's name as markdown. It is None for someone who is hidden."""
    return _("*Anonymous*") if name is None else plain(name, _LONGEST_NAME)
