"""The tables that several features share."""

from bot.db.tables import ledgers, outbox, play

SHARED = (
    play.players,
    play.matches,
    play.public_channels,
    ledgers.ledgers,
    ledgers.ledger_counts,
    outbox.posts,
    outbox.failures,
)
