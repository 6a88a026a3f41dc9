"""Which of Discord's errors pass by themselves."""

import discord

# Sending is disabled for now, a feature is disabled for now, and Cloudflare blocked the request.
_TEMPORARY_CODES = (40004, 40006, 40333)


def is_temporary(error: BaseException) -> bool:
    """Whether Discord may accept the same request later, though its status may be 400 or 403."""
    return isinstance(error, discord.HTTPException) and (
        error.status == 429 or error.status >= 500 or error.code in _TEMPORARY_CODES
    )
