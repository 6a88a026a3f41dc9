"""Sentences about one side of a table, which may be named "You"."""

from bot.i18n.catalogues import _


def is_you(name: str) -> bool:
    return name.casefold() in ("you", _("You").casefold())


def about_side(name: str, yours: str, named: str, /, **facts: object) -> str:
    """The sentence `named`, with `name` for its `{side}`, or else `yours` if that side is "You".

    Most languages inflect a pronoun and its verb, so "You" cannot fill a placeholder.
    Mark both sentences with `N_`.
    """
    return _(yours if is_you(name) else named, side=name, **facts)
