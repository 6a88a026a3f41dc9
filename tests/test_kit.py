"""The kit's short cuts change no result."""

import os
from pathlib import Path

import pytest

from kit.worker import thrifty_worker

PNG = b"\x89PNG"


@pytest.fixture
def own_worker():
    worker = thrifty_worker()
    yield worker
    worker.close()


async def test_only_the_same_picture_is_reused(own_worker, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    first.write_bytes(PNG + b"1")
    second.write_bytes(PNG + b"2")
    assert await own_worker.run(1, Path.read_bytes, first) == PNG + b"1"
    first.unlink()
    assert await own_worker.run(1, Path.read_bytes, first) == PNG + b"1"
    assert await own_worker.run(1, Path.read_bytes, second) == PNG + b"2"
    assert await own_worker.run(1, os.urandom, 8) != await own_worker.run(1, os.urandom, 8)
