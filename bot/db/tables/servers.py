"""The language of a server's shared cards."""

from sqlalchemy.orm import Mapped

from bot.db.schema import Key, Record


class ServerLanguageRow(Record):
    """A server with no row here speaks English."""

    __tablename__ = "server_languages"

    guild_id: Mapped[Key]
    language: Mapped[str]
    # By an admin. Otherwise it is Discord's for the server, as last seen, kept for timed posts.
    chosen: Mapped[bool]


server_languages = ServerLanguageRow.__table__
