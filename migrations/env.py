"""Runs migrations on the connection that `bot.db.migrate` hands over."""

from typing import Any, Literal

from alembic import context
from sqlalchemy import TypeDecorator


def _render_item(kind: str, item: Any, _context: object) -> str | Literal[False]:
    # A migration must not import the bot's column types, which may change after its release.
    if kind == "type" and isinstance(item, TypeDecorator):
        return f"sa.{item.impl_instance!r}"
    return False


context.configure(
    context.config.attributes["connection"],
    target_metadata=context.config.attributes.get("schema"),
    render_as_batch=True,
    render_item=_render_item,
)
with context.begin_transaction():
    context.run_migrations()
