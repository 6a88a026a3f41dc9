"""The tables that several features share."""

from bot.db.tables import erasures, ledgers, outbox, play, servers

SHARED = (
    play.players,
    play.matches,
    play.public_channels,
    servers.server_languages,
    ledgers.ledgers,
    ledgers.ledger_counts,
    outbox.posts,
    outbox.failures,
    erasures.erasures,
)
