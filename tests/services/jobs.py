"""Jobs for the worker's tests, in a module that is quick for it to import."""

import os
import re
import time


def wait_for(file):
    while not file.exists():
        time.sleep(0.01)


def run_away():
    """Spin inside C code, where no Python thread or signal handler gets a turn."""
    re.fullmatch("(a+)+b", "a" * 60)


def hold(started, go):
    started.touch()
    wait_for(go)


def pid(_state, _piece):
    return os.getpid()


def note(file, word):
    with file.open("a", encoding="utf-8") as notes:
        print(word, file=notes)
    return file
