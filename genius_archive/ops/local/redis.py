"""A private Redis server, reached only through a socket that its owner alone may open."""

import socket

from genius_archive.ops.local import programs
from genius_archive.ops.local.home import Home
from genius_archive.ops.local.processes import Service


class Redis(Service):
    def __init__(self, home: Home, *, durable: bool = True) -> None:
        super().__init__(home, "redis")
        self.durable = durable
        self.data = home.path / "redis"

    def ensure_running(self) -> None:
        if self.process() is None:
            self.data.mkdir(mode=0o700, exist_ok=True)
            options = {
                "port": "0",
                "unixsocket": str(self.home.redis_socket),
                "unixsocketperm": "700",
                "dir": str(self.data),
                "save": "",
                "appendonly": "yes" if self.durable else "no",
            }
            words = [word for name, value in options.items() for word in (f"--{name}", value)]
            self.start([programs.redis_program(), *words])
        self.wait_until(self.answers)

    def answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(2)
            try:
                connection.connect(str(self.home.redis_socket))
                connection.sendall(b"PING\r\n")
                return connection.recv(16).startswith(b"+PONG")
            except OSError:
                return False
