"""The servers of one data folder, shared by every command that runs against it."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from genius_archive.ops.local.home import Home
from genius_archive.ops.local.postgres import Postgres
from genius_archive.ops.local.redis import Redis


@dataclass
class Servers:
    home: Home
    own: list[Postgres | Redis]

    @classmethod
    def for_environment(cls, home: Home) -> "Servers":
        """The servers that the environment does not already name."""
        own: list[Postgres | Redis] = []
        if not os.environ.get("DATABASE_URL"):
            own.append(Postgres(home))
        if not os.environ.get("REDIS_URL"):
            own.append(Redis(home))
        return cls(home, own)

    @property
    def created_database(self) -> bool:
        return any(isinstance(each, Postgres) and each.created_database for each in self.own)

    def ensure_running(self) -> None:
        self.home.create()
        self.home.create_socket_folder()
        with self.turn():
            for server in self.own:
                server.ensure_running()

    def stop(self) -> None:
        for server in reversed(self.own):
            server.stop()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Lets one process at a time start or stop servers."""
        with (self.home.run / "turn.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        """Start what is not running. The last command to leave stops it again."""
        if not self.own:
            yield
            return
        self.home.create()
        with (self.home.run / "users.lock").open("w") as users:
            fcntl.flock(users, fcntl.LOCK_SH)
            try:
                self.ensure_running()
                yield
            finally:
                with self.turn():
                    fcntl.flock(users, fcntl.LOCK_UN)
                    try:
                        fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    except BlockingIOError:
                        pass
                    else:
                        self.stop()
