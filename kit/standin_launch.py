"""`python -m kit.standin_launch PORT MODULE ARGUMENTS...`

Points discord.py at the stand-in, then runs the module's `main`. Imports wait until they are
needed, because the worker process imports this module again.
"""

import importlib
import sys
from functools import partialmethod


def addresses(port):
    """What to set, as an owner, an attribute and a value, for discord.py to call only loopback."""
    import yarl
    from discord.gateway import DiscordWebSocket
    from discord.http import Route

    return [
        (Route, "BASE", f"http://127.0.0.1:{port}/api/v10"),
        (DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://127.0.0.1:{port}/")),
    ]


def hurry_ready():
    """discord.py waits two seconds for more servers, but the stand-in sends them all at once."""
    from discord import AutoShardedClient

    start = AutoShardedClient.__init__
    AutoShardedClient.__init__ = partialmethod(start, guild_ready_timeout=0.05)


if __name__ == "__main__":
    _, port, module, *sys.argv[1:] = sys.argv
    for address in addresses(int(port)):
        setattr(*address)
    hurry_ready()
    importlib.import_module(module).main()
