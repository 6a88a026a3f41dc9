"""This runs before conftest.py, and so before anything large is imported."""

import gc
import os
import sys

# Otherwise each process compiles the whole bot, and Alembic each migration at every use.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# Importing makes little garbage. conftest.py lowers this when the tests have been collected.
gc.set_threshold(1_000_000)
