"""`genius-archive up`: start everything, keep it running, and stop it all on request."""

import argparse
import errno
import fcntl
import http.client
import os
import signal
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from genius_archive.environment import processes
from genius_archive.ops.local.errors import LaunchError
from genius_archive.ops.local.home import Home
from genius_archive.ops.local.processes import Service
from genius_archive.ops.local.servers import Servers

HOST = "127.0.0.1"
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# A process that dies sooner than this after a restart is broken, not unlucky.
SHORTEST_LIFE_SECONDS = 10


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="genius-archive up",
        description="Run the site, its database, its broker and its workers on this machine.",
    )
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 picks a free one")
    parser.add_argument(
        "--workers",
        type=int,
        default=processes(),
        help="how many jobs run at once (default: %(default)s, least 2); 0 leaves them queued",
    )
    options = parser.parse_args(argv)
    if not 0 <= options.port <= 65535:
        parser.error("--port must be between 0 and 65535")
    if options.workers < 0:
        parser.error("--workers cannot be negative")

    if options.workers == 1:
        say("Running 2 jobs at once, so that one long step cannot hold up every other job.")
        options.workers = 2

    for each in STOP_SIGNALS:
        signal.signal(each, interrupt_once)
    try:
        Launcher(Home.from_environment(), options.workers).run(options.port)
    except KeyboardInterrupt:
        say("Stopped. Your data is kept.")
    return 0


def interrupt_once(*_: object) -> None:
    ignore_interrupts()
    raise KeyboardInterrupt


def ignore_interrupts() -> None:
    """A second Ctrl-C must not abandon the servers half stopped."""
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)


def say(message: str) -> None:
    print(message, flush=True)


class Launcher:
    def __init__(self, home: Home, workers: int) -> None:
        self.home = home
        self.workers = workers
        self.servers = Servers.for_environment(home)
        self.web = Service(home, "web", stop_seconds=3)
        # Their state is in the database, so there is nothing to wait for.
        self.worker = Service(home, "worker", signal.SIGKILL)
        self.tables = Service(home, "tables", signal.SIGKILL)
        self.beat = Service(home, "beat", signal.SIGKILL)

    def run(self, port: int) -> None:
        self.home.create()
        with self.sole_launcher(), ExitStack() as stack:
            # Whatever a killed launcher left behind may still hold the port.
            self.stop_site()
            listener = stack.enter_context(listen(port))
            address = f"http://{HOST}:{listener.getsockname()[1]}/"
            (self.home.run / "address").write_text(address)

            say(f"Data folder: {self.home.path}")
            say("Starting PostgreSQL and Redis ...")
            stack.enter_context(self.servers.borrowed())
            stack.callback(self.stop_everything)
            self.prepare_database()

            say("Starting the web server and the workers ...")
            self.start(self.web, listener)
            self.web.wait_until(lambda: serves_pages(listener))
            site = [self.web, self.tables, self.worker, self.beat] if self.workers else [self.web]
            for service in site[1:]:
                self.start(service, listener)
            say(f"\nGenius Archive is running at {address}")
            say(f"Replays arrive in the background. Logs: {self.home.logs}. Ctrl-C stops it.")
            self.supervise(site, listener)

    @contextmanager
    def sole_launcher(self) -> Iterator[None]:
        with (self.home.run / "launcher.lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                address = self.home.run / "address"
                where = f" at {address.read_text()}" if address.exists() else ""
                raise LaunchError(
                    f"Genius Archive is already running{where} from {self.home.path}. "
                    "Stop it first, or set GENIUS_ARCHIVE_HOME to another folder."
                ) from None
            yield

    def prepare_database(self) -> None:
        import django
        from django.core.exceptions import ImproperlyConfigured
        from django.core.management import CommandError, call_command
        from django.db import OperationalError, connection

        try:
            django.setup()
            say("Updating the database ...")
            call_command("migrate", verbosity=0)
            if not os.environ.get("DATABASE_URL"):
                from jobs import recovery

                # Nobody else works on our own database, so every lease is a leftover.
                recovery.release_all()
            say("Loading the archive ...")
            call_command("load_content")
        except (CommandError, ImproperlyConfigured) as error:
            raise LaunchError(str(error)) from error
        except OperationalError as error:
            raise LaunchError(f"Cannot use the database: {error}") from error
        connection.close()

    def start(self, service: Service, listener: socket.socket) -> None:
        celery = [sys.executable, "-m", "celery", "--quiet", "-A", "genius_archive.celery"]
        source = str(Path(__file__).resolve().parents[3])
        environment = {
            **os.environ,
            "GENIUS_ARCHIVE_HOME": str(self.home.path),
            "PYTHONPATH": os.pathsep.join(filter(None, [source, os.environ.get("PYTHONPATH")])),
            "PYTHONUNBUFFERED": "1",
        }
        if service is self.web:
            command = [sys.executable, "-m", "gunicorn", "-c", "python:genius_archive.ops.gunicorn"]
            command += [f"--bind=fd://{listener.fileno()}"]
            service.start(command, environment=environment, pass_fds=[listener.fileno()])
        elif service is self.worker:
            # Pages come first when jobs want every core.
            command = ["nice", *celery, "worker", f"--concurrency={self.workers}"]
            service.start(
                [*command, "--queues=celery", "--without-mingle"], environment=environment
            )
        elif service is self.tables:
            # The computer's moves go after pages, and before analysis.
            command = ["nice", "-n", "5", *celery, "worker", "--concurrency=2", "--queues=tables"]
            service.start(
                [*command, "--hostname=tables@%h", "--without-mingle"], environment=environment
            )
        else:
            service.start([*celery, "beat"], environment=environment)

    def supervise(self, site: list[Service], listener: socket.socket) -> None:
        restarted: dict[str, float] = {}
        while True:
            time.sleep(0.5)
            for service in [*self.servers.own, *site]:
                if service.process() is not None:
                    continue
                now = time.monotonic()
                if now < restarted.get(service.name, -1e9) + SHORTEST_LIFE_SECONDS:
                    raise LaunchError(f"{service.name} keeps stopping. {service.last_words()}")
                restarted[service.name] = now
                say(f"{service.name} stopped; starting it again. See {service.log}")
                if service in site:
                    self.start(service, listener)
                else:
                    self.servers.ensure_running()

    def stop_site(self) -> None:
        for service in (self.beat, self.worker, self.tables, self.web):
            service.stop()

    def stop_everything(self) -> None:
        ignore_interrupts()
        self.stop_site()
        self.servers.stop()


def listen(port: int) -> socket.socket:
    """Take the port before the slow steps, so that a taken one is reported at once."""
    try:
        return socket.create_server((HOST, port), backlog=2048)
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else "is not open to you"
        raise LaunchError(f"Port {port} {cause}. Choose another with --port.") from error


def serves_pages(listener: socket.socket) -> bool:
    connection = http.client.HTTPConnection(HOST, listener.getsockname()[1], timeout=2)
    try:
        connection.request("HEAD", "/")
        connection.getresponse()
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()
    return True
