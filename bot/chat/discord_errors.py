"""Discord's JSON error codes, and which failures are temporary."""

import aiohttp
import discord

UNKNOWN_CHANNEL = 10003
UNKNOWN_GUILD = 10004
UNKNOWN_MESSAGE = 10008
ALREADY_ANSWERED = 40060
MISSING_ACCESS = 50001
MISSING_PERMISSIONS = 50013
INVALID_BODY = 50035
AUTOMOD = 200000
UPLOADS_LIMITED = 400001
TOKEN_EXPIRED = (10015, 10062, 50027)
THREAD_CLOSED = (50083, 160005)
# Sending is disabled for now, a feature is disabled for now, and Cloudflare blocked the request.
_TEMPORARY = (40004, 40006, 40333)

CONNECTION_ERRORS = (aiohttp.ClientError, ConnectionError)


def is_temporary(error: BaseException) -> bool:
    """Whether Discord may accept the same request later, though its status may be 400 or 403."""
    return isinstance(error, discord.HTTPException) and (
        error.status == 429 or error.status >= 500 or error.code in _TEMPORARY
    )
