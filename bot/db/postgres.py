"""An asyncpg dialect that accepts the addresses that hosting services give out."""

from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL
from sqlalchemy.dialects.postgresql.asyncpg import PGDialect_asyncpg

# Meant for other drivers. asyncpg would pass them to the server, which refuses them.
_IGNORED = {
    "channel_binding",
    "connection_limit",
    "gssencmode",
    "pgbouncer",
    "pool_timeout",
    "schema",
    "supa",
}
_SSL_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable"}
_CONNECT_SECONDS = 10


class HostedDialect(PGDialect_asyncpg):
    supports_statement_cache = True

    def create_connect_args(self, url: URL) -> tuple[list[Any], dict[str, Any]]:
        options = {
            name: values[-1]
            for name, values in url.normalized_query.items()
            if name not in _IGNORED
        }
        arguments = url.translate_connect_args(username="user")
        arguments["timeout"] = float(options.pop("connect_timeout", 0)) or _CONNECT_SECONDS
        # A pooler moves us between server connections, where named statements would clash.
        arguments["statement_cache_size"] = 0

        if mode := options.pop("sslmode", options.pop("ssl", None)):
            options["sslmode"] = _SSL_MODES.get(mode, mode)
        if options.get("sslrootcert", "system" if mode == "verify-full" else None) == "system":
            # Checks the certificate and the host's name against the system's authorities.
            arguments["ssl"] = True
        # asyncpg reads libpq's options only from an address of its own.
        return [], {**arguments, "dsn": f"postgresql://?{urlencode(options)}"}
