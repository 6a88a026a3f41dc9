"""A throwaway PostgreSQL on loopback, which flushes every commit to disk."""

import os
import secrets
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def running(folder):
    """Yields the address of its one database."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=0
    )
    if not found:
        raise SystemExit("This benchmark needs PostgreSQL's server: install it, or add it to PATH.")
    home, password = folder / "postgres", secrets.token_hex(12)
    home.mkdir()
    (home / "password").write_text(password, encoding="ascii")
    # The server will not run as root.
    user = "postgres" if os.name == "posix" and os.geteuid() == 0 else None
    if user:
        folder.chmod(0o711)
        shutil.chown(home, user)

    def run(program, *arguments):
        line = [Path(found).resolve().with_name(program), "-D", "data", *arguments]
        subprocess.run(line, cwd=home, user=user, check=True, stdout=subprocess.DEVNULL)

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    run("initdb", "-U", "rpsbot", "--pwfile", "password", "-A", "scram-sha-256", "-E", "UTF8")
    run("pg_ctl", "start", "--wait", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k ''")
    try:
        yield f"postgresql://rpsbot:{password}@127.0.0.1:{port}/postgres"
    finally:
        run("pg_ctl", "stop", "-m", "immediate")
