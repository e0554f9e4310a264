"""The `genius-archive` command: the engine's commands, `up`, and every Django command."""

import os
import signal
import sys
import textwrap
from contextlib import nullcontext

from genius_archive.ops.local.errors import LaunchError

HELP_FLAGS = frozenset({"--help", "-h"})
NEEDS_NO_SERVERS = frozenset(
    {
        "--version",
        "audit",
        "check",
        "compilemessages",
        "diffsettings",
        "findstatic",
        "help",
        "makemessages",
        "sendtestemail",
        "spectacular",
        "startapp",
        "version",
    }
)


def main(argv: list[str] | None = None) -> int:
    try:
        try:
            return _dispatch(sys.argv[1:] if argv is None else argv)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would try to flush again as it ends.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE


def _dispatch(arguments: list[str]) -> int:
    # Imports here are late so that each command loads only what it uses.
    from replay import cli as engine

    if not arguments or arguments[0] in HELP_FLAGS:
        arguments = ["help"]
    command, *rest = arguments
    if command == "help" and rest and rest[0] in {*engine.COMMANDS, "up"}:
        command, rest = rest[0], ["--help"]
    if command in engine.COMMANDS:
        return engine.main([command, *rest])
    if arguments == ["help"]:
        print("Run the whole site on this machine:\n    up\n")
        print("The replay engine, which needs no database:")
        print(textwrap.indent("\n".join(engine.COMMANDS), "    "))

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "genius_archive.settings")
    try:
        if command == "up":
            from genius_archive.ops.local import launcher

            return launcher.main(rest)
        return run_django(command, rest)
    except LaunchError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1


def run_django(command: str, rest: list[str]) -> int:
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import call_command, execute_from_command_line, get_commands
    from django.db import OperationalError

    from genius_archive.ops.local.home import Home
    from genius_archive.ops.local.servers import Servers

    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise LaunchError(str(error)) from error

    wanted = command in get_commands() and command not in NEEDS_NO_SERVERS
    servers = Servers.for_environment(Home.from_environment())
    with servers.borrowed() if wanted and HELP_FLAGS.isdisjoint(rest) else nullcontext():
        if servers.created_database and command not in {"makemigrations", "migrate", "restore"}:
            call_command("migrate", verbosity=0)
        try:
            execute_from_command_line([sys.argv[0], command, *rest])
        except OperationalError as error:
            raise LaunchError(f"Cannot use the database: {error}") from error
    return 0
