import os
import shutil
import socket
import sys

import pytest

from genius_archive.ops.local.home import Home
from genius_archive.ops.local.processes import Service
from tests.support.servers import child_environment


@pytest.fixture
def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture
def program():
    def find(name):
        path = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
        return path or (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Install {name}.")

    return find


@pytest.fixture
def serve():
    """Starts a server, and waits until it listens on its loopback port."""
    started = []

    def start(name, command, port, **options):
        def listens():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        started.append(Service(Home.from_environment(), name, stop_seconds=0.2))
        started[-1].start(command, **options)
        started[-1].wait_until(listens)

    yield start
    for service in reversed(started):
        service.stop()
        print(service.last_words())


@pytest.fixture
def gunicorn(transactional_db, serve):
    """Starts the real web server on the test's database, and returns its port."""

    def start(**variables):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port, descriptor = listener.getsockname()[1], listener.fileno()
            command = [sys.executable, "-m", "gunicorn", "-c", "python:genius_archive.ops.gunicorn"]
            command.append(f"--bind=fd://{descriptor}")
            environment = child_environment(WEB_CONCURRENCY=1, **variables)
            serve("gunicorn", command, port, environment=environment, pass_fds=[descriptor])
        return port

    return start
