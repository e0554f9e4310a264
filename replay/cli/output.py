"""What a command is, and what it gives back."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any, NamedTuple

EXIT_FAILED, EXIT_UNREADABLE = 1, 2


class Output(NamedTuple):
    data: dict[str, Any]
    text: str
    exit_code: int = 0
    # Goes to standard error, so that it cannot end up in a file that was meant for a record.
    is_error: bool = False


class Command(NamedTuple):
    run: Callable[[Namespace], Output]
    add_arguments: Callable[[ArgumentParser], None]
    # By default, the docstring of `run`.
    help: str | None = None
