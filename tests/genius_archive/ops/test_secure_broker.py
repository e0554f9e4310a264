"""rediss:// against a real Redis that speaks only TLS."""

import subprocess

import pytest
from celery import Celery
from kombu.exceptions import OperationalError

from genius_archive import environment
from genius_archive.ops.local.programs import redis_program


@pytest.fixture
def certificate(tmp_path, program, serve, free_port):
    """Signed by itself, for the name localhost alone."""
    public, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    make = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=localhost"
    files = ["-addext", "subjectAltName=DNS:localhost", "-out", public, "-keyout", key]
    subprocess.run([program("openssl"), *make.split(), *files], check=True)
    listen = f"--bind 127.0.0.1 --port 0 --tls-port {free_port} --tls-auth-clients no".split()
    files = ["--tls-cert-file", public, "--tls-key-file", key, "--dir", tmp_path]
    serve("secure-redis", [redis_program(), *listen, *files], free_port)
    return public


def ping(url):
    app = Celery(broker=environment.broker(url), set_as_current=False, fixups=[])
    with app.connection_for_write(transport_options={"max_retries": 0}) as connection:
        return connection.default_channel.client.ping()


def test_the_certificate_and_its_host_name_are_checked(certificate, free_port):
    trusting = f"{free_port}/0?ssl_ca_certs={certificate}"
    assert ping(f"rediss://localhost:{trusting}")
    with pytest.raises(OperationalError, match=r"certificate verify failed: self.signed"):
        ping(f"rediss://localhost:{free_port}/0")
    with pytest.raises(OperationalError, match="IP address mismatch"):
        ping(f"rediss://127.0.0.1:{trusting}")
