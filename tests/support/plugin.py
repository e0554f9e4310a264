"""Starts Django for the tests that need it. A run of the engine's tests alone never loads it.

A plugin and not a conftest, since it must run before any conftest imports a model.
"""

import gc
import os
import shutil
import signal
import tempfile
from pathlib import Path

import pytest

ENGINE_TESTS = Path(__file__).resolve().parents[1] / "replay"
OUTSIDE_SETTINGS = (
    "DATABASE_URL",
    "EMAIL_URL",
    "GENIUS_ARCHIVE_DEBUG",
    "GENIUS_ARCHIVE_URL",
    "REDIS_URL",
    "SECRET_KEY",
    "TRUSTED_PROXIES",
)


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    # Searches make millions of short-lived objects, and the usual 700 walks the heap far too often.
    gc.set_threshold(20_000)
    # No test may reach a real installation, whatever the caller's environment names.
    for name in OUTSIDE_SETTINGS:
        os.environ.pop(name, None)
    # Under /tmp, since PostgreSQL's account must reach it when the tests run as root.
    home = tempfile.mkdtemp(prefix="genius-test-", dir="/tmp")
    os.environ["GENIUS_ARCHIVE_HOME"] = home
    early_config.add_cleanup(lambda: shutil.rmtree(home, ignore_errors=True))
    # A terminated run unwinds like an interrupted one, and so stops its servers.
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    early_config.pluginmanager.import_plugin("tests.support.completions")
    words = early_config.known_args_namespace.file_or_dir
    chosen = [Path(word.partition("::")[0]) for word in words]
    if chosen and all(path.resolve().is_relative_to(ENGINE_TESTS) for path in chosen):
        return

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.settings"
    import django

    django.setup()
    for plugin in ("servers", "database", "accounts", "browser", "language"):
        early_config.pluginmanager.import_plugin(f"tests.support.{plugin}")
