"""The commands that a released deployment has written into its own service files."""

import subprocess
import sys

from tests.support.servers import child_environment


def run(*arguments):
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, env=child_environment(WEB_CONCURRENCY=7), text=True)


def test_gunicorn_finds_its_settings_at_the_released_path():
    printed = run("-m", "gunicorn", "--print-config", "-c", "python:genius_archive.gunicorn")
    words = " ".join(printed.split())
    assert "wsgi_app = genius_archive.wsgi:application" in words
    assert " workers = 7 " in words


def test_a_console_script_that_the_release_installed_still_runs():
    script = "import sys; from genius_archive.cli import main; sys.exit(main())"
    assert "Run the whole site on this machine" in run("-c", script, "help")
