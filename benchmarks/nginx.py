"""A real nginx on loopback with the shipped configuration, for the benchmark and the tests."""

import os
import shutil
import socket
import ssl
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPSConnection
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.trees import ROOT

SHIPPED = ROOT / "genius_archive" / "ops" / "nginx.conf"
# What a distribution's nginx.conf would give, with every path inside our own folder.
AROUND = """
daemon off;
pid nginx.pid;
worker_processes auto;
events {}
http {
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    scgi_temp_path temp; uwsgi_temp_path temp;
    access_log off;
    include site.conf;
}
"""
CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=127.0.0.1"
    " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


@dataclass(frozen=True)
class Proxy:
    address: str
    trust: ssl.SSLContext

    def connect(self) -> HTTPSConnection:
        return HTTPSConnection(urlsplit(self.address).netloc, context=self.trust, timeout=60)


@contextmanager
def nginx_before(site: str, changes: Mapping[str, str] | None = None) -> Iterator[Proxy]:
    """With an empty cache. Only addresses and paths differ from the file, and any `changes`."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        raise SystemExit("This needs nginx. On Debian: apt install nginx-light.")
    # In /tmp and open to all, since the workers of an nginx that root starts are not root.
    with (
        tempfile.TemporaryDirectory(prefix="genius-nginx-", dir="/tmp") as name,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        folder, ours = Path(name), f"127.0.0.1:{listener.getsockname()[1]}"
        folder.chmod(0o755)
        subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
        places = {
            "/var/cache/genius-archive": f"{folder}/cache",
            "/etc/ssl/genius-archive": name,
            "127.0.0.1:8000": f"127.0.0.1:{urlsplit(site).port}",
            "listen 80;": "",
            "listen 443": f"listen {ours}",
        }
        (folder / "site.conf").write_text(_shipped_with({**places, **(changes or {})}))
        (folder / "nginx.conf").write_text(AROUND)
        # nginx takes over the socket named here, so a request can be sent at once.
        listener.setblocking(False)
        with subprocess.Popen(
            [program, "-p", name, "-c", "nginx.conf", "-e", "stderr"],
            env={"NGINX": f"{listener.fileno()};"},
            pass_fds=[listener.fileno()],
        ) as server:
            listener.close()
            try:
                trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
                yield Proxy(f"https://{ours}", trust)
            finally:
                server.terminate()


def _shipped_with(changes: Mapping[str, str]) -> str:
    text = SHIPPED.read_text()
    for old, new in changes.items():
        if old not in text:
            raise ValueError(f"{SHIPPED.name} has no {old!r}.")
        text = text.replace(old, new)
    return text
