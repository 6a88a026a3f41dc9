"""The real worker, but one that draws each picture only once, since tests ask for many again."""

import pickle
from functools import partial
from hashlib import sha256

from bot.services.worker import Worker


def thrifty_worker():
    worker = Worker()
    # Beneath the queue, so that its limits and its order hold for a kept picture too.
    worker._jobs._call = partial(_draw_once, worker._jobs._call, {})
    return worker


def _draw_once(call, pictures, request):
    key = sha256(pickle.dumps(request)).digest()
    result = pictures.get(key) or call(request)
    if isinstance(result, bytes) and result.startswith(b"\x89PNG"):
        pictures[key] = result
    return result
