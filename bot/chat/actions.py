"""Routes buttons, menus and forms by their id, so that they outlive any restart.

discord.py's own views are never stored: they hold memory for each message, die with the process,
and swallow errors. An id is `name:argument:...`. One that does not fit its action is refused, so
rename an action if its arguments change their meaning but keep their number and types.
"""

import inspect
import re
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, Generic, TypeVar, TypeVarTuple, cast

from bot.chat.interaction import Interaction
from bot.core.errors import N_, UserError

_Args = TypeVarTuple("_Args")
_Value = TypeVar("_Value")
_Handler = Callable[[Interaction, *_Args], Awaitable[None]]
_Receiver = Callable[[Interaction, _Value, *_Args], Awaitable[None]]

_LONGEST_ID = 100
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,19}")
_OUT_OF_DATE = N_("I don't recognise that button. Run the command again for a new one.")

_Route = tuple[Callable[..., Awaitable[None]], list[type]]


class Action(Generic[*_Args]):
    """What a button, menu or form does. Calling it gives the id for those arguments.

    Arguments are `int`, `bool` or `str`. Only the last may hold a colon.
    """

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, *args: *_Args) -> str:
        fields = (str(int(arg) if isinstance(arg, bool) else arg) for arg in args)
        custom_id = ":".join((self.name, *fields))
        if len(custom_id) > _LONGEST_ID:
            raise ValueError(f"The id for {self.name} is longer than Discord allows")
        return custom_id


class HandoffId(str, Generic[_Value]):
    """Names a `Handoff` and its arguments. It is text, so it can be part of a button's id."""


class Handoff(Generic[_Value, *_Args]):
    """A call to another module's handler, with one value that is too large for an id.

    The handler is registered with `Buttons.receives`, and `hand_over` calls it.
    """

    def __init__(self, name: str) -> None:
        self.action: Action[*_Args] = Action(name)

    def __call__(self, *args: *_Args) -> HandoffId[_Value]:
        return HandoffId(self.action(*args))


class Buttons:
    """Handlers for buttons, menus and forms: one module's own, or several modules' together."""

    def __init__(self, *parts: "Buttons") -> None:
        self.routes: dict[str, _Route] = {}
        """Each action's handler and the types of its arguments, by name."""
        for part in parts:
            for name, route in part.routes.items():
                self._add(name, route)

    def on(self, action: Action[*_Args]) -> Callable[[_Handler[*_Args]], _Handler[*_Args]]:
        def add(handler: _Handler[*_Args]) -> _Handler[*_Args]:
            _interaction, *types, _result = inspect.get_annotations(handler).values()
            self._add(action.name, (handler, types))
            return handler

        return add

    def receives(
        self, handoff: Handoff[_Value, *_Args]
    ) -> Callable[[_Receiver[_Value, *_Args]], _Receiver[_Value, *_Args]]:
        def add(receiver: _Receiver[_Value, *_Args]) -> _Receiver[_Value, *_Args]:
            async def handler(
                interaction: Interaction, *args: *_Args, value: _Value | None = None
            ) -> None:
                if value is None:  # A click brings no value.
                    raise UserError(_OUT_OF_DATE)
                await receiver(interaction, value, *args)

            _interaction, _value, *types, _result = inspect.get_annotations(receiver).values()
            self._add(handoff.action.name, (handler, types))
            return receiver

        return add

    def parse(self, custom_id: str) -> tuple[Callable[..., Awaitable[None]], list[object]]:
        """The handler and arguments that an id names."""
        name = custom_id.partition(":")[0]
        if name not in self.routes:
            raise UserError(_OUT_OF_DATE)
        handler, types = self.routes[name]
        fields = custom_id.split(":", max(len(types), 1))[1:]
        if len(fields) != len(types):
            raise UserError(_OUT_OF_DATE)
        return handler, [_argument(kind, field) for kind, field in zip(types, fields, strict=True)]

    async def dispatch(self, interaction: Interaction) -> None:
        handler, arguments = self.parse(_data(interaction)["custom_id"])
        await handler(interaction, *arguments)

    def _add(self, name: str, route: _Route) -> None:
        if self.routes.setdefault(name, route) is not route:
            raise ValueError(f"Two actions are called {name}")


async def hand_over(interaction: Interaction, to: HandoffId[_Value], value: _Value) -> None:
    """Let the handler that `to` names answer the interaction, whichever feature it belongs to."""
    handler, arguments = interaction.client.buttons.parse(to)
    await handler(interaction, *arguments, value=value)


async def press(interaction: Interaction, custom_id: str) -> None:
    """Answer the interaction as if the button with this id had been pressed."""
    handler, arguments = interaction.client.buttons.parse(custom_id)
    await handler(interaction, *arguments)


def chosen(interaction: Interaction) -> list[str]:
    """The values picked in a menu."""
    return list(_data(interaction)["values"])


def submitted(interaction: Interaction) -> dict[str, str]:
    """What was typed in a form, by each field's id."""
    return dict(_fields(_data(interaction)["components"]))


def _argument(kind: type, field: str) -> object:
    if kind is str:
        return field
    if not _WHOLE_NUMBER.fullmatch(field) or abs(int(field)) >= 2**63:
        raise UserError(_OUT_OF_DATE)
    return kind(int(field))


def _data(interaction: Interaction) -> dict[str, Any]:
    return cast("dict[str, Any]", interaction.data)


def _fields(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for component in components:
        field = component.get("component", component)
        if "value" in field:
            yield field["custom_id"], field["value"] or ""
