"""A private PostgreSQL cluster, reached only through a socket in a private folder."""

import os
import pwd
import shutil
import signal
import stat
import subprocess
from pathlib import Path

import psycopg

from genius_archive.ops.local import programs
from genius_archive.ops.local.errors import LaunchError
from genius_archive.ops.local.home import DATABASE, Home, server_account
from genius_archive.ops.local.processes import Service, as_account


class Postgres(Service):
    def __init__(self, home: Home, *, durable: bool = True) -> None:
        # SIGINT is PostgreSQL's fast shutdown: it disconnects clients and writes a checkpoint.
        super().__init__(home, "postgres", stop_signal=signal.SIGINT, stop_seconds=60)
        self.durable = durable
        self.data = home.path / "postgres" / "data"
        self.created_database = False

    def ensure_running(self) -> None:
        if self.process() is None:
            self.launch()
        self.wait_until(self.accepts_connections)
        with psycopg.connect(self.home.database_url("postgres"), autocommit=True) as connection:
            query = "SELECT FROM pg_database WHERE datname = %s"
            if not connection.execute(query, [DATABASE]).rowcount:
                connection.execute(f"CREATE DATABASE {DATABASE}")
                self.created_database = True

    def launch(self) -> None:
        account = server_account()
        version = self.data / "PG_VERSION"
        folder = programs.postgres_folder(int(version.read_text()) if version.exists() else None)
        for private in (self.data.parent, self.home.postgres_sockets):
            private.mkdir(mode=0o700, exist_ok=True)
            if account is not None:
                os.chown(private, account.pw_uid, account.pw_gid)
        if account is not None:
            self.home.path.chmod(self.home.path.stat().st_mode | stat.S_IXOTH)
            require_reachable(self.data.parent, account, "GENIUS_ARCHIVE_HOME")
            require_reachable(folder, account, "GENIUS_ARCHIVE_PROGRAMS")
        if not version.exists():
            self.initialise(folder, account)
        # We know that our server is not running, but PostgreSQL would take any process that
        # has the old pid, a zombie included, for it. Its shared memory check still applies.
        (self.data / "postmaster.pid").unlink(missing_ok=True)
        for stale in self.home.postgres_sockets.iterdir():
            stale.unlink()
        options = ["listen_addresses=", f"unix_socket_directories={self.home.postgres_sockets}"]
        if not self.durable:
            options += ["fsync=off", "full_page_writes=off"]
        self.start(
            [folder / "postgres", "-D", self.data, *(f"--{option}" for option in options)],
            account=account,
            environment=server_environment(),
        )

    def initialise(self, folder: Path, account: pwd.struct_passwd | None) -> None:
        # Built beside its place and then renamed, so an interrupted first run leaves no half.
        draft = self.data.with_name("draft")
        shutil.rmtree(draft, ignore_errors=True)
        command: list[str | Path] = [folder / "initdb", "-D", draft, "-U", DATABASE]
        command += ["--auth=trust", "--encoding=UTF8", f"--locale={utf8_locale()}"]
        done = subprocess.run(
            command if self.durable else [*command, "--no-sync"],
            capture_output=True,
            text=True,
            cwd="/",
            env=server_environment(),
            check=False,
            **as_account(account),
        )
        if done.returncode:
            raise LaunchError(f"Could not create the database: {done.stderr.strip()}")
        draft.rename(self.data)

    def accepts_connections(self) -> bool:
        try:
            psycopg.connect(self.home.database_url("postgres"), connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True


def utf8_locale() -> str:
    return "en_US.UTF-8" if os.uname().sysname == "Darwin" else "C.UTF-8"


def server_environment() -> dict[str, str]:
    """Leaves out the caller's PG* variables and secrets."""
    return {"PATH": os.defpath, "LC_ALL": utf8_locale()}


def require_reachable(folder: Path, account: pwd.struct_passwd, variable: str) -> None:
    if subprocess.run(["test", "-x", folder], check=False, **as_account(account)).returncode:
        raise LaunchError(
            f"PostgreSQL refuses to run as root, and the account {account.pw_name!r} cannot "
            f"reach {folder}. Set {variable} to a folder whose parents anyone may "
            "enter, such as /srv/genius-archive, or run as a normal user."
        )
